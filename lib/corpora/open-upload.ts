import { ParaPanelError } from '@/core/error'
import { extraColumns } from '../formats/extra-columns'
import { scoreColumns } from '../formats/own-scores'
import { isMissingWord, parseNumber } from '../formats/parse-number'
import { pairRoles } from '../formats/read-pairs'
import { openTable, type ReadOptions, type Table } from '../formats/read-table'
import { textRoles } from '../formats/read-texts'
import { referenceColumns, withoutReferenceRoles } from '../formats/references'
import { findColumns, type Roles } from '../formats/roles'
import { filledCells, holdsProse } from '../formats/sample'
import type { Upload } from '../formats/spool'
import { isBuiltIn, pairHeaders } from './own-score-name'
import type { ContentKind, Reading } from './upload-fields'

const { item, system, source, output } = pairRoles
const optional = <Spec extends object>(spec: Spec) => ({ ...spec, required: false })

/** A row of references or scores names its source by the item, or else by the text. */
const rolesOf: Record<ContentKind, Roles> = {
  pairs: pairRoles,
  texts: textRoles,
  lines: textRoles,
  'reference-lines': textRoles,
  references: { item, source: optional(source) },
  // With a column per system, the reader puts their cells into one column, `score`.
  scores: { item, system, source: optional(source), output: optional(output), score: {} },
}

export const isLineAligned = (kind: ContentKind): boolean => kind === 'lines' || kind === 'reference-lines'

type Options = Partial<Reading> & ReadOptions & { anyColumns?: boolean }

export const openUpload = (upload: Upload, kind: ContentKind, options: Options): Promise<Table<string>> =>
  openTable(upload, rolesOf[kind], {
    ...options,
    ...(isLineAligned(kind) ? { asLines: true, columns: {} } : { columns: withoutReferenceRoles(options.columns) }),
  })

/** The start of a file. Its rows cannot be read. */
export async function lookAt(upload: Upload, kind: ContentKind, options: Options): Promise<Table<string>> {
  const table = await openUpload(upload, kind, options)
  await table.close()
  return table
}

/** Pairs if the columns say so, texts if they say that, and otherwise pairs for a table that has room for them. */
export async function guessKind(open: () => Upload, options: Options): Promise<'pairs' | 'texts'> {
  const chosenRoles = Object.keys(withoutReferenceRoles(options.columns))
  if (options.systems?.length) return 'pairs'
  if (chosenRoles.length > 0) return chosenRoles.some((role) => role in pairRoles) ? 'pairs' : 'texts'
  const asPairs = await lookAt(open(), 'pairs', options).catch((error) =>
    error instanceof ParaPanelError ? undefined : Promise.reject(error),
  )
  if (asPairs?.mapping.output) return 'pairs'
  const asTexts = await lookAt(open(), 'texts', options)
  if (asTexts.problem) return asTexts.headers.length > 1 ? 'pairs' : 'texts'
  // Beside a column that is called the source, further prose is most likely outputs under a name that we do not know.
  const isSource = /^(source|src|original)/i.test(asTexts.mapping.text ?? '')
  const others = otherColumns(asTexts, 'texts', { columns: {}, scores: [], omit: [], ...options })
  const hasProse = others.some(({ at, use }) => use === 'column' && holdsProse(filledCells(asTexts.sample, at)))
  return isSource && hasProse ? 'pairs' : 'texts'
}

export const columnUses = ['reference', 'score', 'column', 'omitted'] as const

/** A column besides the texts, the item and the system. */
export interface OtherColumn {
  at: number
  /** Its header, or for an extra column the name that it is kept under. */
  name: string
  use: (typeof columnUses)[number]
  /** What its first cells hold, if that could be a score. */
  numbers?: 'whole' | 'decimal'
  /** It differs between rows of one output, as a rater's name does, and so cannot be kept. */
  ofRows?: boolean
}

const IDENTIFIER = /(^|[\W_])(ids?|idx|index|row|line|no|nr)$|[a-z]Id$/i

/** A few cells that are no number do not hide a column of scores: the import then names their line. */
function numbersIn({ headers, sample }: Table<string>, at: number): OtherColumn['numbers'] {
  const cells = sample.map((row) => row[at]?.trim() ?? '').filter((cell) => cell && !isMissingWord(cell))
  const numbers = cells.map(parseNumber).filter(Number.isFinite)
  if (IDENTIFIER.test(headers[at]) || numbers.length * 2 <= cells.length) return undefined
  return numbers.every(Number.isInteger) ? 'whole' : 'decimal'
}

/** The positions of the columns in which two of the first rows differ though they hold the same output. */
function differingInRepeats({ positions, sample }: Table<string>, references: number[]): Set<number> {
  const keys = [...(Object.values(positions) as number[]), ...references]
  const firstRows = new Map<string, string[]>()
  const differing = new Set<number>()
  for (const row of sample) {
    const key = JSON.stringify(keys.map((at) => row[at]))
    const first = firstRows.get(key) ?? row
    firstRows.set(key, first)
    for (const [at, cell] of row.entries()) if (cell.normalize() !== first[at].normalize()) differing.add(at)
  }
  return differing
}

/** Roles whose columns are kept like any other. */
const ALSO_OTHER = ['score', 'url', 'domain', 'title', 'language']

/** What becomes of each column that has no role. */
export function otherColumns(table: Table<string>, kind: ContentKind, reading: Reading): OtherColumn[] {
  if (isLineAligned(kind)) return []
  const { headers, positions } = table
  const roles = Object.entries(positions).flatMap(([role, at]) => (ALSO_OTHER.includes(role) ? [] : [at!]))
  const roleHeaders = roles.map((at) => headers[at])
  const references = referenceColumns(headers, roleHeaders, reading.columns, table.sample)
  const named = scoreColumns(headers, reading.scores).map(({ at }) => at)
  const omitted = reading.omit.flatMap((name) => findColumns(headers, name))
  // Our own export has the flags and the scores that an import works out again.
  const isOurExport = pairHeaders.every((header, at) => headers[at] === header)

  const ofRows = kind === 'pairs' ? differingInRepeats(table, references) : new Set<number>()

  function useOf(at: number): OtherColumn['use'] {
    if (named.includes(at)) return 'score'
    const isComputed = isOurExport && (headers[at] === 'flag' || isBuiltIn(headers[at]))
    if (omitted.includes(at) || ofRows.has(at) || isComputed || kind === 'references') return 'omitted'
    return kind === 'scores' && reading.scores.length === 0 && numbersIn(table, at) ? 'score' : 'column'
  }
  return [
    ...references.map((at): OtherColumn => ({
      at,
      name: headers[at],
      use: kind === 'scores' ? 'omitted' : 'reference',
    })),
    ...extraColumns(table, [...roles, ...references])
      .filter(({ name }) => name)
      .map(({ at, name }): OtherColumn => ({
        at,
        name,
        use: useOf(at),
        numbers: numbersIn(table, at),
        ofRows: ofRows.has(at),
      })),
  ]
}
