import { parseNumber } from './parse-number'
import { quoted } from './place'
import { chooseColumn, type ColumnProblem, type Mapping, matchRoles, plainName, quotedList, type Roles } from './roles'
import { filledCells, holdsProse, isFlag, type Sample } from './sample'

export interface Settled {
  /** The user's choices, and those that the contents of the columns decided. */
  columns: Mapping
  warnings: string[]
  problem?: ColumnProblem
}

/** Longer than the name of a corpus, a site or a newspaper. */
const NAME_CHARACTERS = 30

const meanLength = (cells: string[]) => cells.reduce((sum, cell) => sum + cell.length, 0) / cells.length

/**
 * Checks the columns that were taken for texts by their names alone. A `paraphrase` column often says True or False,
 * and a `source` column often names a corpus, while the text stands in another.
 */
export function settleTexts(headers: string[], sample: Sample, roles: Roles, chosen: Mapping = {}): Settled {
  const settled: Settled = { columns: { ...chosen }, warnings: [] }
  const textRoles = Object.keys(roles).filter((role) => roles[role].holds === 'text')
  for (const role of textRoles.filter((role) => chosen[role] === undefined)) {
    const { positions } = matchRoles(headers, roles, settled.columns)
    const at = positions[role]
    const cells = at === undefined ? [] : filledCells(sample, at)
    if (at === undefined || cells.length === 0) continue

    const taken = Object.values(positions)
    const prose = [...headers.keys()].filter((each) => !taken.includes(each) && holdsProse(filledCells(sample, each)))
    const names = [role, ...(roles[role].names ?? []).flat()].map(plainName)
    const named = prose.filter((each) => names.includes(plainName(headers[each])))
    const list = (some: number[]) => quotedList(some.map((each) => headers[each]))
    const ask = (doubt: string, rivals: number[]) => {
      const cause = `${doubt}, so the ${role} could also be ${list(rivals)}.`
      if (roles[role].required) settled.problem ??= { cause, remedy: chooseColumn(role, headers[rivals[0]]) }
      else settled.warnings.push(`${cause} Check which it is.`)
    }

    const noText = cells.every(isFlag)
      ? 'only yes or no'
      : cells.every((cell) => !isNaN(parseNumber(cell))) && 'numbers'
    if (noText) {
      const doubt = `the column ${quoted(headers[at])} holds ${noText}`
      const similar = prose.filter((each) => names.some((name) => plainName(headers[each]).includes(name)))
      const likely = named.length > 0 ? named : similar
      // Numbers may be what a system answered, so they give way only to the user.
      if (likely.length === 1 && noText !== 'numbers') {
        settled.columns[role] = `#${likely[0] + 1}`
        settled.warnings.push(`${doubt}, so ${list(likely)} was read as the ${role}.`)
      } else if (!roles[role].required && plainName(headers[at]) !== role) {
        settled.columns[role] = ''
        settled.warnings.push(`${doubt}, so it was not read as the ${role}.`)
      } else if (likely.length > 0 || (prose.length > 0 && plainName(headers[at]) !== role)) {
        ask(doubt, likely.length > 0 ? likely : prose)
      } else {
        settled.warnings.push(`${doubt}, but was read as the ${role}.`)
      }
      continue
    }

    // In a table of words and their substitutes, neither text is a sentence.
    const others = textRoles.flatMap((other) => (other === role ? [] : (positions[other] ?? [])))
    if (!others.every((other) => holdsProse(filledCells(sample, other)))) continue
    const rivals = named.filter((each) => {
      const rival = filledCells(sample, each)
      const repeats = new Set(cells).size < new Set(rival).size && meanLength(cells) < NAME_CHARACTERS
      return !holdsProse(cells) || (repeats && meanLength(rival) > meanLength(cells))
    })
    if (rivals.length > 0) ask(`the column ${quoted(headers[at])} holds names such as ${quoted(cells[0])}`, rivals)
  }
  return settled
}
