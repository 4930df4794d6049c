import { matchRoles, plainName, quotedList } from '../../../formats/roles'
import { filledCells } from '../../../formats/sample'
import { statedFor } from '../kinds/list'
import { ratingRoles } from '../rating-roles'
import { contentTest } from '../score-cell'
import type { ScoreColumn } from './plan'
import { assign, type Draft, positionsOf } from './rivals'

/** The roles that only a rater can fill in. */
const ANSWERED = ['rater', 'score', 'choice', 'rank', 'start', 'end', 'severity', 'weight'] as const

/** MTurk repeats what was uploaded to it in the columns `Input.…`. None of them is an answer, whatever its name. */
export function passOverInputs(draft: Draft): void {
  const { headers } = draft.sheet
  if (!headers.some((header) => header.startsWith('Input.'))) return
  const others = headers.map((header) => (header.startsWith('Input.') ? '' : header))
  for (const role of ANSWERED.filter((role) => !draft.chosen(role) && draft.plan.columns[role] === undefined)) {
    const { positions, problem } = matchRoles(others, { [role]: ratingRoles[role] })
    // Whoever pasted their own raters into the file has no `WorkerId`.
    if (role === 'rater' && (problem || positions[role] === undefined)) continue
    assign(draft, role, positions[role])
  }
}

/** The criterion that a column of answers stands for. MTurk's classifier calls its answer `Answer.name.label`. */
export const criterionOf = (header: string): string =>
  header.replace(/^Answer\.(.+?)(\.labels?)?$/is, (_, name: string) => name)

const MOST_LABELS = 20

/** The answers in an export of MTurk or Label Studio, unless one column of scores holds them. */
export function toolAnswers(draft: Draft): ScoreColumn[] | undefined {
  const { sheet, options, plan } = draft
  const { headers, sample, bookkeeping = [] } = sheet
  if (!sheet.answers || draft.chosen('score')) return undefined
  const { score, item, system, rater, criterion } = positionsOf(draft)
  const isAnswer = (header: string) =>
    sheet.answers!.includes(header) || (header.startsWith('Answer.') && !bookkeeping.includes(header))
  const all = [...headers.keys()].filter(
    (at) => isAnswer(headers[at]) && ![item, system, rater, criterion].includes(at),
  )
  const contentOf = contentTest(options)
  const isStated = (at: number) => statedFor(criterionOf(headers[at]), options.kinds) !== undefined
  const isRemark = (at: number) => {
    const cells = filledCells(sample, at)
    const isFree = new Set(cells).size > MOST_LABELS || cells.some((cell) => cell.length > 60 || cell.startsWith('[{'))
    return (
      /comment|feedback/i.test(headers[at]) ||
      (contentOf(cells) === 'words' && (isFree || /remark|reason|expla|note/i.test(headers[at])))
    )
  }
  const wantsText = ['text', 'correction'].includes(options.kinds?.get('') ?? '')
  const questions = all.filter((at) => isStated(at) || wantsText || !isRemark(at))
  const numeric = questions.filter((at) => contentOf(filledCells(sample, at)) === 'scores')
  const leaveOut = (unread: number[]) => {
    plan.leftOut.push(...unread)
    const filled = unread.filter((at) => filledCells(sample, at).length > 0).map((at) => headers[at])
    if (filled.length > 0) plan.warnings.push(`these answers were not read as ratings: ${quotedList(filled)}.`)
  }

  if (score !== undefined) {
    const isAlone = questions.every((at) => at === score)
    const isPlain = ['score', 'rating'].includes(plainName(headers[score])) || criterion !== undefined
    // In Label Studio, a question on which all raters agree looks like uploaded data.
    const stands = all.includes(score) ? isAlone || isPlain : sheet.format.includes('MTurk') || numeric.length === 0
    if (stands) return void leaveOut(all.filter((at) => at !== score))
  }
  if (questions.length === 0) return undefined
  leaveOut(all.filter((at) => !questions.includes(at)))
  assign(draft, 'score')
  return questions.map((at) => {
    const inWords = numeric.length > 0 && contentOf(filledCells(sample, at)) === 'words'
    return { at, criterion: criterionOf(headers[at]), ...(inWords && !options.kinds?.has('') && { kind: 'category' }) }
  })
}
