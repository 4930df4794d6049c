import { quoted } from '../../../formats/place'
import { chooseColumn, matchRoles, plainName, quotedList } from '../../../formats/roles'
import { differsIn, filledCells, groupedBy, holdsProse, variesWithin } from '../../../formats/sample'
import { type RatingRole, ratingRoles } from '../rating-roles'
import { contentTest } from '../score-cell'
import { likelyScores, namesCriterion, wordsOf } from './likely-scores'
import type { Plan, SampledSheet, ShapeOptions } from './plan'

/** A sheet whose columns are being decided. `chosen` tells whether the user named a role's column. */
export interface Draft {
  sheet: SampledSheet
  plan: Plan
  options: ShapeOptions
  chosen(role: RatingRole): boolean
}

export const positionsOf = ({ sheet, plan }: Draft): Partial<Record<RatingRole, number>> =>
  matchRoles(sheet.headers, ratingRoles, plan.columns).positions

export function assign({ plan }: Draft, role: RatingRole, at?: number): void {
  plan.columns[role] = at === undefined ? '' : `#${at + 1}`
}

/** What CrowdFlower, MTurk and Toloka call the thing that several raters judge. */
const TASK_IDS = ['unitid', 'hitid', 'taskid', 'assignmenttaskid']

/** An id that differs in every row numbers the ratings, and no two raters would ever seem to share a text. */
export function settleItem(draft: Draft): void {
  const { headers, sample } = draft.sheet
  if (draft.chosen('item')) return
  const positions = positionsOf(draft)
  const { item, rater, system, criterion, output } = positions
  const isTaskId = (at: number) => TASK_IDS.includes(plainName(headers[at]))
  if (item === undefined) {
    const tasks = [...headers.keys()].filter(isTaskId)
    const isAmbiguous = !matchRoles(headers, { item: ratingRoles.item }).problem?.missing
    if (tasks.length === 1 && !isAmbiguous) assign(draft, 'item', tasks[0])
    return
  }
  if (rater === undefined || variesWithin(sample, [item], rater)) return
  const keys = [system, criterion].filter((at) => at !== undefined)
  const rivals = [...headers.keys()].filter((at) => {
    const isId = /(^| )(id|item|unit|task|hit|segment|stimulus)( |$)/.test(wordsOf(headers[at])) || isTaskId(at)
    const isFree = !Object.values(positions).includes(at)
    if (!(isId && isFree) && at !== output && at !== positions.source) return false
    if (
      filledCells(sample, at).length < sample.length ||
      (draft.sheet.bookkeeping?.includes(headers[at]) && !isTaskId(at))
    )
      return false
    const texts = groupedBy(sample, [at, ...keys])
    const isOneText = (rows: string[][]) =>
      groupedBy(rows, [rater]).length === rows.length && (output === undefined || !differsIn(rows, output))
    return texts.filter(({ length }) => length > 1).length > texts.length / 2 && texts.every(isOneText)
  })
  if (rivals.length === 0) return
  const doubt = `no two raters share one ${quoted(headers[item])}`
  const task = rivals.find(isTaskId)
  if (task !== undefined && plainName(headers[item]) !== 'item') {
    assign(draft, 'item', task)
    draft.plan.warnings.push(`${doubt}, so ${quoted(headers[task])}, which they do share, was read as the item.`)
  } else {
    const names = quotedList(rivals.map((at) => headers[at]))
    draft.plan.warnings.push(
      `${doubt}, so no agreement can be measured. If ${names} names the text, choose that as the item.`,
    )
  }
}

/** In data on question answering, `question` is what the system was asked, not what the raters were. */
export function settleCriterion(draft: Draft): void {
  const { headers, sample } = draft.sheet
  const { criterion, item } = positionsOf(draft)
  if (draft.chosen('criterion') || criterion === undefined || item === undefined) return
  if (plainName(headers[criterion]) !== 'question' || !holdsProse(filledCells(sample, criterion))) return
  const [questions, items] = [criterion, item].map((at) => groupedBy(sample, [at]))
  if (questions.length < 2 || questions.length < 0.8 * items.length || items.some((rows) => differsIn(rows, criterion)))
    return
  assign(draft, 'criterion')
  draft.plan.warnings.push(
    `each item has its own ${quoted(headers[criterion])}, so that was not read as the criterion.`,
  )
}

const SCORE_NAMES = ['score', ...ratingRoles.score.names.flat()]

/** A `label` on which raters never differ came with the data, and a `response` in words is what a system wrote. */
export function settleScore(draft: Draft): void {
  const { sheet, plan, options } = draft
  const { headers, sample } = sheet
  const positions = positionsOf(draft)
  const { score, item, rater, system, criterion } = positions
  if (draft.chosen('score') || score === undefined || item === undefined || rater === undefined) return
  const isPlain = ['score', 'rating'].includes(plainName(headers[score]))
  const free = likelyScores(
    sheet,
    [score, item, rater, system, criterion].filter((at) => at !== undefined),
    options,
  )
  const named = free.filter((at) => SCORE_NAMES.includes(plainName(headers[at])) || namesCriterion(headers[at]))
  if (free.length === 0) return

  const keys = [item, system, criterion, positions.system_a, positions.system_b].filter((at) => at !== undefined)
  const shared = groupedBy(sample, keys).filter((rows) => differsIn(rows, rater))
  const varies = (at: number) => shared.some((rows) => differsIn(rows, at))
  const isConstant = shared.length > 1 && !varies(score)
  const wantsNumbers = !options.kinds?.size && !options.labels?.size && positions.system_a === undefined
  const inWords = wantsNumbers && !isPlain && contentTest(options)(filledCells(sample, score)) === 'words'
  const [own, list] = [quoted(headers[score]), (some: number[]) => quotedList(some.map((at) => headers[at]))]

  const likelier = isConstant ? (isPlain ? named : free).filter(varies) : inWords ? named : []
  if (likelier.length > 0) {
    const doubt = isConstant
      ? `raters never differ on ${own}, but do on ${list(likelier)}`
      : `${own} holds words, and ${list(likelier)} numbers`
    const remedy = chooseColumn('score', headers[likelier[0]])
    plan.problem ??= { cause: `${doubt}, so it is not clear which holds the ratings.`, remedy }
    plan.proposals ??= [...likelier.slice(0, 3), score].map((at) => ({
      reading: `the ratings in ${quoted(headers[at])}`,
      options: { columns: { score: headers[at] } },
    }))
    return
  }
  const possible = isPlain
    ? free.filter((at) => varies(at) && (isConstant || SCORE_NAMES.includes(plainName(headers[at]))))
    : named.filter((at) => shared.length === 0 || varies(at))
  if (possible.length > 0)
    plan.warnings.push(`the ratings were read from ${own}, though ${list(possible)} could hold them too.`)
}
