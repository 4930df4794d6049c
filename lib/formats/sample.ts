import type { Sheet, SheetRecord } from './sheet'

/** The first rows of a table, trimmed and in the order of its headers. They show what each column holds. */
export type Sample = string[][]

const SAMPLE_ROWS = 500
const SAMPLE_CHARACTERS = 2_000_000

/** Looks at the first rows of a sheet without using them up. A fault among them is thrown only when it is reached. */
export async function sampled<Given extends Sheet>(sheet: Given): Promise<Given & { sample: Sample }> {
  const iterator = sheet.records[Symbol.asyncIterator]()
  const head: SheetRecord[] = []
  let failure: { error: unknown } | undefined
  let complete = false
  try {
    for (let size = 0; head.length < SAMPLE_ROWS && size < SAMPLE_CHARACTERS;) {
      const next = await iterator.next()
      complete = Boolean(next.done)
      if (next.done) break
      head.push(next.value)
      // A line that is too long may never end, and its reader must get the chance to give up.
      if ('broken' in next.value) break
      for (const cell of next.value.cells) size += cell?.length ?? 0
    }
  } catch (error) {
    failure = { error }
  }
  async function* records() {
    try {
      yield* head
      if (failure) throw failure.error
      if (!complete) yield* { [Symbol.asyncIterator]: () => iterator }
    } finally {
      await iterator.return?.()
    }
  }
  const sample = head.flatMap((record) =>
    'cells' in record ? [sheet.headers.map((_, at) => record.cells[at]?.trim() ?? '')] : [],
  )
  return { ...sheet, sample, records: records() }
}

/** The cells of one column that hold something. */
export const filledCells = (sample: Sample, at: number): string[] => sample.map((row) => row[at]).filter(Boolean)

export const isFlag = (cell: string): boolean => /^(true|false|yes|no|y|n|t|f|wahr|falsch|ja|nein|0|1)$/i.test(cell)

/** Several words, or some letters of a script that is written without spaces. */
const isProse = (cell: string) =>
  /\p{L}\S*\s+\S*\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{3}/u.test(cell.slice(0, 200))

export function holdsProse(cells: string[]): boolean {
  return cells.length > 0 && cells.filter(isProse).length >= cells.length / 2
}

/** The sample's rows, grouped by what they have in the columns `keys`. */
export function groupedBy(sample: Sample, keys: number[]): Sample[] {
  const groups = new Map<string, Sample>()
  for (const row of sample) {
    const key = keys.map((at) => row[at]).join('\0')
    if (groups.has(key)) groups.get(key)!.push(row)
    else groups.set(key, [row])
  }
  return [...groups.values()]
}

export const differsIn = (rows: Sample, at: number): boolean => new Set(filledCells(rows, at)).size > 1

export const variesWithin = (sample: Sample, keys: number[], at: number): boolean =>
  groupedBy(sample, keys).some((rows) => differsIn(rows, at))
