import { parseRecord } from './parse-record'
import { quoted } from './place'
import { cellFault, cleanCell } from './read-table'
import { findColumns, type Mapping, plainName } from './roles'
import { filledCells, holdsProse, isFlag, type Sample } from './sample'

/** For one source. Every metric reads all of them for each output, so more would make scoring slow. */
export const referenceLimits = { count: 100, characters: 1_000_000 }

/** `reference`, `Reference 2`, `ref_0`, `refB`, `reference_text` and the like, as `plainName` spells them. */
const REFERENCE_NAME =
  /^((gold|human)?(references?|refs?)(texts?|sentences?|translations?|paraphrases?|summary|outputs?)?\d*|(reference|ref)[a-d])$/
/** A `gold` column holds labels as often as texts. */
const GOLD_NAME = /^gold(standard)?\d*$/

/** The roles by which a user names columns of references: `reference`, `reference2` and so on, or `references`. */
const isReferenceRole = (role: string): boolean => /^reference(s|\d*)$/.test(role)

/** A user's choice of columns without the references, which are no role of a table since a file may have many. */
export const withoutReferenceRoles = (columns: Mapping = {}): Mapping =>
  Object.fromEntries(Object.entries(columns).filter(([role]) => !isReferenceRole(role)))

/**
 * The positions of the columns that hold references. If `columns` names any, those alone count, and an empty name says
 * that there are none. Otherwise they are known by their headers. `taken` are the headers that have another role.
 * The file's first rows, if given, keep a column of ids or of yes and no from being taken for references.
 */
export function referenceColumns(
  headers: string[],
  taken: (string | undefined)[] = [],
  columns: Mapping = {},
  sample: Sample = [],
): number[] {
  const chosen = Object.entries(columns).filter(([role]) => isReferenceRole(role))
  if (chosen.length > 0) return [...new Set(chosen.flatMap(([, name]) => (name ? findColumns(headers, name) : [])))]
  return headers.flatMap((header, at) => {
    const [name, cells] = [plainName(header), filledCells(sample, at)]
    if (taken.includes(header)) return []
    if (GOLD_NAME.test(name)) return holdsProse(cells) ? [at] : []
    const isNoText = cells.length > 0 && cells.every((cell) => isFlag(cell) || /^(https?:\S+|[\d.,-]+)$/.test(cell))
    return REFERENCE_NAME.test(name) && !isNoText ? [at] : []
  })
}

/** Why the references that a user named cannot be read from a file with these headers, if so. */
export function referenceProblem(headers: string[], columns: Mapping = {}): string | undefined {
  for (const [role, name] of Object.entries(columns)) {
    if (!isReferenceRole(role) || !name || findColumns(headers, name).length > 0) continue
    return `there is no column ${quoted(name)}. The columns are ${headers.slice(0, 20).map(quoted).join(', ')}.`
  }
}

/**
 * A row's references, from the columns that `referenceColumns` found. A cell holds one, or a list as JSON or Python
 * writes it. Empty ones do not count. `fault` is the cause for `reject` or `errorAt`.
 */
export function referencesIn(
  cells: (string | undefined)[],
  positions: number[],
): { references: string[]; fault?: string } {
  const refused = (fault: string) => ({ references: [], fault })
  const references: string[] = []
  for (const at of positions) {
    const texts = textsIn(cells[at] ?? '')
    if (!texts) return refused('the list of references is damaged. Write it as ["one text", "another text"].')
    const fault = texts.map(cellFault).find(Boolean)
    if (fault) return refused(`a reference ${fault}`)
    for (const text of texts.map(cleanCell)) if (text) references.push(text)
  }
  const { count, characters } = referenceLimits
  if (references.length > count) return refused(`there are ${references.length} references, and the limit is ${count}.`)
  if (references.reduce((sum, text) => sum + text.length, 0) <= characters) return { references }
  return refused(`the references have more than ${characters.toLocaleString('en')} characters together.`)
}

/** Undefined for what is meant as a list and is none. A text such as "[Laughter] Yes." is not meant as one. */
function textsIn(cell: string): string[] | undefined {
  if (!/^\s*\[\s*(\]\s*$|u?["'{[]|(null|None|nan)\s*[,\]])/.test(cell)) return [cell]
  try {
    const list = parseRecord(cell) as unknown[]
    const texts = list.filter((entry) => entry !== null)
    return texts.every((entry) => typeof entry === 'string') ? texts : undefined
  } catch {
    return undefined
  }
}
