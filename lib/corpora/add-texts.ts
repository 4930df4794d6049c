import { z } from 'zod'
import type { Tx } from '../db/client'
import { quoted } from '../formats/place'
import { type ReadOptions, reject } from '../formats/read-table'
import type { TextRecord } from '../formats/read-texts'
import { extraLength, inChunks } from './chunks'
import type { Destination } from './destination'
import type { Extras } from './extras'
import { SourceIndex } from './source-index'
import { storeTexts } from './store-texts'

/** What an import changed. */
export const addedSchema = z.object({
  sources: z.int(),
  outputs: z.int(),
  repeated: z.int().describe('Records that the data set already held.'),
})
export type Added = z.output<typeof addedSchema>

/** Adds source texts to a data set. Those that it already holds are left as they are. */
export async function addTexts(
  { dataset, step }: Destination,
  records: AsyncIterable<TextRecord> | Iterable<TextRecord>,
  { extras, ...options }: Pick<ReadOptions, 'onBroken'> & { extras?: Extras } = {},
): Promise<Added> {
  const added = { sources: 0, outputs: 0, repeated: 0 }
  const index = new SourceIndex(dataset.id)
  // A text without an id that stands twice in a file is two sources, or line-aligned outputs would no longer fit.
  const timesSeen = new Map<number, number>()

  async function addChunk(tx: Tx, chunk: TextRecord[]): Promise<void> {
    const textIds = await storeTexts(
      tx,
      dataset.projectId,
      chunk.map(({ text }) => text),
    )
    await index.load(
      tx,
      chunk.map(({ id }) => id),
      textIds,
    )
    for (const [at, record] of chunk.entries()) {
      const { id, numbered, url, domain, title, language } = record
      const textId = textIds[at]
      let known = index.withItem(id)
      if (numbered) {
        const times = timesSeen.get(textId) ?? 0
        timesSeen.set(textId, times + 1)
        known = index.withText(textId)[times]
      }
      if (known && known.textId !== textId) {
        reject(
          record,
          `the id ${quoted(id)} already stands for another text, in this file or in the data set.`,
          options,
        )
        continue
      }
      const about = Object.entries({ url, domain, title, language }).filter(([, value]) => value)
      if (known) added.repeated++
      const detail = about.length > 0 ? Object.fromEntries(about) : undefined
      const source = known ?? (await index.add(numbered ? undefined : id, textId, detail))
      extras?.forSource(source, record)
    }
    added.sources += await index.save()
    await extras?.save(tx)
  }

  for await (const chunk of inChunks(records, (record) => record.text.length + extraLength(record)))
    await step((tx) => addChunk(tx, chunk))
  return added
}
