import { z } from 'zod'
import { db } from '../db/client'
import { sourceOf } from './shown'

export const sourceTextSchema = z
  .object({
    id: z.int(),
    item: z.string(),
    text: z.string(),
    references: z.array(z.string()),
    columns: z.record(z.string(), z.string()).describe('Its extra columns.'),
    detail: z.unknown().describe('What the file said about it, such as `url` and `domain`.'),
  })
  .meta({ id: 'SourceText' })
export type SourceText = z.output<typeof sourceTextSchema>

const PAGE = 200

/** Some of a data set's sources, in order. `after` is the id of a source. */
export const pageOfSources = (
  datasetId: string,
  { after = 0, offset = 0, limit }: { after?: number; offset?: number; limit: number },
): Promise<SourceText[]> => db().$queryRaw`
  SELECT id, item, detail, "references", coalesce(columns, '{}') AS columns,
    (SELECT body FROM "Text" WHERE id = page."textId") AS text
  FROM (SELECT * FROM "Source" i WHERE ${sourceOf(datasetId)} AND i.id > ${after} ORDER BY i.id OFFSET ${offset} LIMIT ${limit}) page
  ORDER BY id`

/** All of them, page by page, so that no query holds up the database. */
export async function* readSources(datasetId: string): AsyncGenerator<SourceText> {
  for (let after = 0; ;) {
    const page = await pageOfSources(datasetId, { after, limit: PAGE })
    yield* page
    if (page.length < PAGE) return
    after = page[PAGE - 1].id
  }
}
