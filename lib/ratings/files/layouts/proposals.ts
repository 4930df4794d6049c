import type { Remedy } from '@/core/error'
import { quoted, shellWord } from '../../../formats/place'
import { chooseColumn, quotedList } from '../../../formats/roles'
import { groupedBy } from '../../../formats/sample'
import { likelyPattern } from './header-pattern'
import { likelyScores, namesCriterion, wordsOf } from './likely-scores'
import type { Proposal } from './plan'
import { type Draft, positionsOf } from './rivals'
import { isRecorded, surveyColumns } from './survey'

const SYSTEM_NAME =
  /(^| )(m?t5|m?bart|gpt|chat ?gpt|llama|mistral|claude|gemini|qwen|pegasus|bert|lstm|transformer|baseline|ours|human|deepl|sys|system|model)(\d|\b)/
const RATER_NAME = /^(r|a|w|p|rater|annotator|ann|judge|coder|worker|expert|participant) ?(\d+|(?<= )[a-z])$/

/** The readings that could give a file the column that it lacks. One alone is likely, and several are a question. */
export function proposalsFor(missing: 'item' | 'rater' | 'score', draft: Draft): Proposal[] {
  const { sheet, options } = draft
  const { headers, sample } = sheet
  const { item, rater, score, system, criterion, source, output } = positionsOf(draft)
  const taken = [item, rater, score, system, criterion, source, output].filter((at) => at !== undefined)

  if (missing === 'item') {
    const texts = surveyColumns(sheet, taken, options).map((at) => headers[at])
    const rowPerRater =
      rater === undefined ? headers.some(isRecorded) : groupedBy(sample, [rater]).length === sample.length
    if (!rowPerRater || texts.length < 2 || score !== undefined || output !== undefined) return []
    const pattern = likelyPattern(texts)
    return [
      {
        reading: 'a survey, with a row for each rater and a column for each text',
        options: { rows: 'raters', pattern },
      },
    ]
  }

  const names = likelyScores(sheet, taken, options).map((at) => headers[at])
  const each = (option: 'criteria' | 'systems' | 'raters', noun: string, some = names): Proposal => ({
    reading: `a column for each ${noun}`,
    options: { [option]: some },
  })
  const fitting = (name: RegExp) => names.filter((header) => name.test(wordsOf(header)))
  if (missing === 'rater') {
    const numbered = fitting(RATER_NAME)
    if (numbered.length > 1) return [each('raters', 'rater', numbered)]
    const isOpen =
      score === undefined && names.length > 1 && !names.some(namesCriterion) && fitting(SYSTEM_NAME).length === 0
    return isOpen && !options.criteria?.length ? [each('raters', 'rater')] : []
  }
  if (names.length === 0) return []
  if (names.length === 1 && criterion !== undefined)
    return [{ reading: `the ratings in ${quoted(names[0])}`, options: { columns: { score: names[0] } } }]
  const [criteria, systems] = [each('criteria', 'criterion'), each('systems', 'system')]
  if (names.length === 1 || system !== undefined || output !== undefined) return [criteria]
  const [likeCriteria, likeSystems] = [
    names.some(namesCriterion),
    fitting(SYSTEM_NAME).length > 0 || criterion !== undefined,
  ]
  if (likeCriteria && likeSystems) {
    const pattern = ['{system}_{criterion}', '{criterion}_{system}'][Number(namesCriterion(names[0].split('_')[0]))]
    if (names.every((name) => name.includes('_')))
      return [{ reading: 'a column for each system and criterion', options: { pattern } }]
  }
  return likeCriteria === likeSystems ? [criteria, systems] : [likeCriteria ? criteria : systems]
}

function flagsOf({ rows, pattern, columns = {}, criteria, raters, systems }: Proposal['options']): string {
  const list = (names?: string[]) => names && [...names.slice(0, 12), ...(names.length > 12 ? ['…'] : [])].join()
  const flags = Object.entries({
    rows,
    pattern,
    criteria: list(criteria),
    raters: list(raters),
    systems: list(systems),
  })
  const chosen = Object.entries(columns).map(([role, header]) => ['column', `${role}=${header}`])
  return [...flags, ...chosen].flatMap(([flag, value]) => (value ? [`--${flag} ${shellWord(value)}`] : [])).join(' ')
}

/** The cause and the remedies for a file in which no column is the item, the rater or the score. */
export function lackOf(
  role: string,
  headers: string[],
  proposals: Proposal[],
): { cause: string; remedy: Remedy; missing: string } {
  const cause = `no column is recognised as the ${role}. The columns are ${quotedList(headers)}.`
  if (proposals.length === 0) return { cause, remedy: chooseColumn(role), missing: role }
  const remedy = {
    form: `If the file has ${proposals.map(({ reading }) => reading).join(', or ')}, say so in the upload form. Otherwise choose the ${role} there.`,
    command: `${proposals.map(({ reading, options }) => `For ${reading}, add ${flagsOf(options)}.`).join(' ')} Otherwise choose it with --column ${role}=HEADER.`,
  }
  return { cause, remedy, missing: role }
}
