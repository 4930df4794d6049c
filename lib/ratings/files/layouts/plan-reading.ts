import { quoted } from '../../../formats/place'
import { chooseColumn, findColumns, type Mapping, matchRoles, quotedList } from '../../../formats/roles'
import { filledCells } from '../../../formats/sample'
import { kindOfColumns } from '../kinds/list'
import { type RatingRole, ratingRoles } from '../rating-roles'
import { contentTest } from '../score-cell'
import { headerSplitter } from './header-pattern'
import { likelyScores } from './likely-scores'
import type { Plan, SampledSheet, ScoreColumn, ShapeOptions } from './plan'
import { lackOf, proposalsFor } from './proposals'
import { assign, type Draft, positionsOf, settleCriterion, settleItem, settleScore } from './rivals'
import { planSurvey } from './survey'
import { criterionOf, passOverInputs, toolAnswers } from './tool-answers'

export const isSurvey = ({ rows, texts }: ShapeOptions): boolean => rows === 'raters' || Boolean(texts?.length)

/** The positions of the columns that the user listed, or why one cannot be found. */
function listedColumns(headers: string[], names: string[]): number[] | string {
  const found = names.map((name) => findColumns(headers, name))
  const at = found.findIndex(({ length }) => length !== 1)
  if (at < 0) return found.flat()
  return `there is ${found[at].length ? 'more than one' : 'no'} column ${quoted(names[at])}. The columns are ${quotedList(headers)}.`
}

/** Decides which columns of a sheet hold the answers, and what each answer is about. `chosen` is the user's mapping. */
export function planReading(sheet: SampledSheet, chosen: Mapping, options: ShapeOptions & { trusted?: boolean }): Plan {
  const { headers, bookkeeping = [] } = sheet
  const leftOut = [...headers.keys()].filter((at) => bookkeeping.includes(headers[at]))
  const plan: Plan = {
    columns: { ...chosen },
    answers: [],
    kind: options.kinds?.get('') ?? 'scale',
    leftOut,
    warnings: [],
  }
  const { criteria = [], raters = [], texts = [], systems = [] } = options
  const shapes = Object.entries({ criteria, raters }).flatMap(([name, { length }]) => (length > 0 ? [name] : []))
  if (isSurvey(options)) shapes.push('texts')
  if (systems.length > 0 && sheet.sheets !== 'systems' && shapes.some((shape) => shape === 'texts'))
    shapes.push('systems')
  if (shapes.length > 1)
    return { ...plan, problem: { cause: `columns can stand for ${shapes[0]} or for ${shapes[1]}, but not both.` } }
  const listed = listedColumns(headers, [...criteria, ...raters, ...texts])
  if (typeof listed === 'string') return { ...plan, problem: { cause: listed } }
  if (isSurvey(options)) return planSurvey(sheet, chosen, options, texts.length > 0 ? listed : undefined)

  const draft: Draft = { sheet, plan, options, chosen: (role) => options.trusted || chosen[role] !== undefined }
  const wide = options.pattern ? patternColumns(draft, options.pattern) : wideColumns(draft, listed)
  if (wide) keepForAnswers(draft, wide)
  passOverInputs(draft)
  settleItem(draft)
  settleCriterion(draft)

  const found = Object.fromEntries(Object.entries(positionsOf(draft)).map(([role, at]) => [role, headers[at]]))
  // Beside a column of scores, one of ranks or severities may be the researcher's own remark on them.
  const isAmongOthers =
    found.rank?.startsWith('Answer.') &&
    likelyScores(sheet, [], options).filter((at) => headers[at].startsWith('Answer.')).length > 1
  const evident = wide || ((found.score || isAmongOthers) && !found.system_a) ? undefined : kindOfColumns(found)
  plan.kind = options.kinds?.get('') ?? evident ?? 'scale'
  const inOwnColumns = !wide && !found.score && (evident ?? plan.kind === 'spans')
  const columns = wide ?? (inOwnColumns ? [{ at: -1 }] : toolAnswers(draft))
  if (columns && !wide && !inOwnColumns) keepForAnswers(draft, columns)
  if (!columns && !sheet.answers?.length) settleScore(draft)

  const { item, rater, score } = positionsOf(draft)
  plan.answers = columns ?? (score === undefined ? [] : [{ at: score }])
  const lacks = (role: 'item' | 'rater') => !plan.answers[0]?.[role] && { item, rater }[role] === undefined
  const missing = lacks('item') ? 'item' : lacks('rater') ? 'rater' : plan.answers.length === 0 ? 'score' : undefined
  const unmatched = matchRoles(headers, ratingRoles, plan.columns).problem
  // A column that is ambiguous, or that the user misspelled, has a message of its own.
  if (missing === 'score' && plan.kind === 'comparison' && !unmatched) {
    const needed = '"system_a", "system_b" and "choice", or "screen", "system" and "rank"'
    plan.problem ??= {
      cause: `a comparison needs the columns ${needed}. The columns are ${quotedList(headers)}.`,
      remedy: chooseColumn('choice'),
    }
  } else if (missing && (!unmatched || unmatched.missing)) {
    plan.proposals ??= proposalsFor(missing, draft)
    plan.problem ??= lackOf(missing, headers, plan.proposals)
  }
  return plan
}

function wideColumns({ sheet: { headers }, options }: Draft, listed: number[]): ScoreColumn[] | undefined {
  const { criteria = [], raters = [] } = options
  const nameOf = (typed: string, at: number) => (/^#\d+$/.test(typed) ? headers[at] : typed)
  if (raters.length > 0) return listed.map((at, index) => ({ at, rater: nameOf(raters[index], at) }))
  if (criteria.length > 0)
    return listed.map((at, index) => ({ at, criterion: criterionOf(nameOf(criteria[index], at)) }))
}

/** Columns such as `fluency_r1`, beside one for the item. */
function patternColumns(draft: Draft, pattern: string): ScoreColumn[] {
  const { headers, bookkeeping, sample } = draft.sheet
  const contentOf = contentTest(draft.options)
  const split = headerSplitter(pattern)
  const taken = Object.values(positionsOf(draft))
  const columns = headers.flatMap((header, at) => {
    const isOther = taken.includes(at) || header.startsWith('Input.') || bookkeeping?.includes(header)
    const fields = isOther ? undefined : split(criterionOf(header))
    return fields ? [{ ...fields, at }] : []
  })
  // Beside columns of numbers, one such as `source_lang` fits by chance.
  const inWords = columns.filter(({ at }) => contentOf(filledCells(sample, at)) === 'words')
  if (inWords.length < columns.length / 2 && !draft.options.kinds?.size)
    return columns.filter((column) => !inWords.includes(column))
  if (columns.length === 0)
    draft.plan.problem = {
      cause: `no header fits the pattern ${quoted(pattern)}. The columns are ${quotedList(headers)}.`,
    }
  return columns
}

/** In a wide file, a column called "score", "question" or "paraphrase" is not what it would be in a long one. */
function keepForAnswers(draft: Draft, answers: ScoreColumn[]): void {
  const named = (['item', 'system', 'criterion', 'rater'] as const).filter((role) => answers[0]?.[role])
  const taken = Object.entries(positionsOf(draft)).filter(([, at]) => answers.some((answer) => answer.at === at))
  for (const role of ['score', ...named, ...taken.map(([role]) => role)] as RatingRole[]) {
    if (!draft.chosen(role)) assign(draft, role)
  }
}
