import { isDeepStrictEqual } from 'node:util'
import { errorAt, errorIn, type Place, quoted } from '../formats/place'
import { type ReadOptions, reject, type Table } from '../formats/read-table'
import { referenceColumns, referenceLimits, referenceProblem, referencesIn } from '../formats/references'
import { quotedList } from '../formats/roles'
import { extraLength, inChunks } from './chunks'
import type { Destination } from './destination'
import type { Extras } from './extras'
import { requireSourceKey, type SourceKey, SourceMatcher } from './match-sources'

export interface ReferenceRecord extends Place, SourceKey {
  references: string[]
}

/** They are gathered in memory, since the rows of one source may lie anywhere in the file. */
const MOST_CHARACTERS = 200_000_000

/** One record for each source of a table that has a column, or a row, for each reference. */
export async function readReferences(table: Table<string>, options: ReadOptions): Promise<ReferenceRecord[]> {
  const found = new Map<string, ReferenceRecord>()
  let length = 0
  let layout: { headers: string[]; positions: number[] } | undefined
  for await (const { file, line, headers, cells, values } of table.rows) {
    if (layout?.headers !== headers) {
      requireSourceKey(table)
      const problem = referenceProblem(headers, options.columns)
      if (problem) throw errorIn(file, problem)
      const sample = headers === table.headers ? table.sample : []
      layout = { headers, positions: referenceColumns(headers, Object.values(table.mapping), options.columns, sample) }
    }
    const { references, fault } = referencesIn(cells, layout.positions)
    if (fault) reject({ file, line }, fault, options)
    if (references.length === 0) continue
    if ((length += extraLength({ references })) > MOST_CHARACTERS)
      throw errorIn(file, 'the references have more than 200 million characters. Split the file.', 'too-large')
    const { item, source } = values
    const key = item ?? source ?? ''
    const record = found.get(key) ?? { file, line, item, source, references: [] }
    found.set(key, record)
    // A file of pairs repeats a source's references for each system.
    if (!isDeepStrictEqual(record.references, references)) record.references.push(...references)
  }
  if (found.size > 0) return [...found.values()]
  const cause = `no column is recognised as references, or it is empty. The columns are ${quotedList(table.headers)}.`
  throw errorIn(table.file, `${cause} Call it "reference", or choose it in the upload form.`)
}

/** The added ones without those that are known. Two people may have written the same, so each counts only once. */
function unknownOf(added: string[], known: string[]): string[] {
  const left = [...known]
  return added.filter((text) => !left.includes(text) || !left.splice(left.indexOf(text), 1))
}

interface AddingOptions {
  /** The references take the place of those that a source has. */
  replace: boolean
  /** A reference is added even to a source that has it already. */
  always?: boolean
  onWarning(message: string): void
}

/** Gives sources further references. Returns how many records brought nothing new. */
export async function addReferences(
  { dataset, step }: Destination,
  records: AsyncIterable<ReferenceRecord>,
  extras: Extras,
  { replace, always, onWarning }: AddingOptions,
): Promise<number> {
  const matcher = new SourceMatcher(dataset)
  let repeated = 0
  for await (const chunk of inChunks(records, extraLength)) {
    await step(async (tx) => {
      for (const [record, sources] of await matcher.match(tx, chunk)) {
        for (const source of sources) {
          const fresh = always ? record.references : unknownOf(record.references, source.references)
          const references = replace ? record.references : [...source.references, ...fresh]
          if (references.length > referenceLimits.count || extraLength({ references }) > referenceLimits.characters) {
            const limit = `${referenceLimits.count} references, or ${referenceLimits.characters.toLocaleString('en')} characters of them`
            throw errorAt(record, `item ${quoted(source.item)} would have more than ${limit}.`, 'too-large')
          }
          if (isDeepStrictEqual(references, source.references)) repeated++
          else extras.setReferences(source, references)
        }
      }
      await extras.save(tx)
    })
  }
  matcher.finish(onWarning)
  return repeated
}
