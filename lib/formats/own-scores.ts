import { isMissingWord, parseNumber } from './parse-number'
import { quoted } from './place'
import { findColumns } from './roles'

export const MOST_OWN_SCORES = 50

export interface ScoreColumn {
  name: string
  at: number
}

/** Where the columns are that a researcher chose as their own scores. Each is named as its header is. */
export const scoreColumns = (headers: string[], chosen: string[]): ScoreColumn[] =>
  [...new Set(chosen.flatMap((name) => findColumns(headers, name).slice(0, 1)))].map((at) => ({
    name: headers[at],
    at,
  }))

/** Why the chosen columns cannot be read as scores, if so. `taken` are the positions that have another role. */
export function scoresProblem(headers: string[], chosen: string[], taken: number[]): string | undefined {
  if (chosen.length > MOST_OWN_SCORES) return `at most ${MOST_OWN_SCORES} columns can be read as scores.`
  for (const name of chosen) {
    const found = findColumns(headers, name)
    if (found.length > 1) return `more than one column is called ${quoted(name)}. Rename one.`
    if (taken.includes(found[0])) return `the column ${quoted(name)} has another role, so it cannot hold scores.`
    if (found.length === 1) continue
    return `there is no column ${quoted(name)}. The columns are ${headers.slice(0, 20).map(quoted).join(', ')}.`
  }
}

/** A row's scores. An empty cell or a word such as NA has no entry. `fault` is the cause for `reject` or `errorAt`. */
export function scoresIn(
  cells: (string | undefined)[],
  columns: ScoreColumn[],
): { scores: Record<string, number>; fault?: string } {
  const entries: [string, number][] = []
  for (const { name, at } of columns) {
    const cell = cells[at]?.trim()
    if (!cell || isMissingWord(cell)) continue
    const value = parseNumber(cell)
    if (!Number.isFinite(value)) return { scores: {}, fault: `the ${quoted(name)} ${quoted(cell)} is not a number.` }
    entries.push([name, value])
  }
  return { scores: Object.fromEntries(entries) }
}
