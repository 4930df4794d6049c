import type { ReadyPair } from '@/inference/corpg/sample-pairs'
import { errorAt, errorIn, quoted } from './place'
import { pairRoles } from './read-pairs'
import { openTable, type ReadOptions } from './read-table'
import type { Roles } from './roles'
import type { Input } from './unpack'

const roles = {
  source: pairRoles.source,
  output: pairRoles.output,
  document: { names: [['document id', 'doc', 'doc id'], 'article id'] },
  position: { names: ['sentence number'] },
} satisfies Roles

/** Reads a parallel corpus: sentences with their paraphrases, and perhaps the text and the place that each is from. */
export async function* readSentencePairs(input: Input, options: ReadOptions = {}): AsyncGenerator<ReadyPair> {
  const table = await openTable(input, roles, options)
  let count = 0
  for await (const row of table.rows) {
    const { source: original = '', output: paraphrase = '', document, position } = row.values
    if (!original) throw errorAt(row, 'the source is empty.')
    if (position && !Number.isFinite(Number(position)))
      throw errorAt(row, `the position ${quoted(position)} is no number.`)
    count++
    yield { original, paraphrase, document, position: position ? Number(position) : undefined }
  }
  if (count === 0) throw errorIn(table.file, 'there are no pairs below the header.')
}
