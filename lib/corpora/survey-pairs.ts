import { crc32 } from 'node:zlib'
import { errorAt, type Place, quoted } from '../formats/place'
import { digest, type PairRecord } from '../formats/read-pairs'

/** What one reading of a file of pairs finds, before anything is stored. */
export interface Survey {
  records: number
  sources: number
  systems: string[]
  /** The columns that differ between the outputs of some source. */
  ofOutputs: Set<string>
  /** Those that differ even between rows of one output. They describe the row, as a rater's name does. */
  ofRows: Set<string>
  /** The first row whose references differ from those of an earlier row of its item. */
  otherReferences?: Place & { item: string }
}

/** Checksums, since the cells themselves could fill the memory. An empty cell has 0. */
type Sums = number[]

const sumOf = (value: unknown): number => crc32(JSON.stringify(value)) | 0

export async function surveyPairs(records: AsyncIterable<PairRecord> | Iterable<PairRecord>): Promise<Survey> {
  const survey: Survey = { records: 0, sources: 0, systems: [], ofOutputs: new Set(), ofRows: new Set() }
  const systems = new Set<string>()
  const names: string[] = []
  const sources = new Map<string, { references?: number; cells: Sums }>()
  const outputs = new Map<string, { scores: number; cells: Sums }>()
  function compare(first: Sums, cells: Sums, differing: Set<string>): void {
    for (const [at, name] of names.entries()) if ((first[at] ?? 0) !== cells[at]) differing.add(name)
  }

  for await (const record of records) {
    const { item, system, output, numbered, columns, scores, references = [] } = record
    survey.records++
    systems.add(system)
    for (const name in columns) if (!names.includes(name)) names.push(name)
    const cells = names.map((name) => (columns && Object.hasOwn(columns, name) ? sumOf(columns[name]) : 0))

    const source = sources.get(item) ?? { cells }
    sources.set(item, source)
    compare(source.cells, cells, survey.ofOutputs)
    // Without items, equal texts with other references become sources of their own.
    if (references.length > 0 && !numbered && (source.references ??= sumOf(references)) !== sumOf(references))
      survey.otherReferences ??= { file: record.file, line: record.line, item }

    if (!columns && !scores) continue
    const key = digest(JSON.stringify([item, system, output, numbered && references]))
    const first = outputs.get(key) ?? { scores: sumOf(scores ?? {}), cells }
    outputs.set(key, first)
    compare(first.cells, cells, survey.ofRows)
    if (first.scores !== sumOf(scores ?? {})) {
      const cause = `an earlier row has other scores for this output of ${quoted(system)}.`
      throw errorAt(record, `${cause} Keep one row for each output, or leave those scores out.`)
    }
  }
  return { ...survey, sources: sources.size, systems: [...systems] }
}
