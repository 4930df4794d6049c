import { db, type Tx } from '../db/client'

export interface SourceText {
  id: number
  item: string
  text: string
  /** What the file said about it, such as `url` and `domain`. */
  detail: unknown
}

const PAGE = 200

/** A data set's sources in order, page by page, so that no query holds up the database. */
export async function* readSources(datasetId: string, tx: Tx = db()): AsyncGenerator<SourceText> {
  for (let after = 0; ;) {
    const page = await tx.source.findMany({
      where: { datasetId, id: { gt: after } },
      select: { id: true, item: true, detail: true, text: { select: { body: true } } },
      orderBy: { id: 'asc' },
      take: PAGE,
    })
    for (const { text, ...source } of page) yield { ...source, text: text.body }
    if (page.length < PAGE) return
    after = page[PAGE - 1].id
  }
}
