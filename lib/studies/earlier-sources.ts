import { forEachBreathing } from '@/core/breathe'
import { db } from '../db/client'
import type { Design } from './design'
import { earlierStudies, noEarlierStudy } from './earlier-studies'
import { textKey } from './text-key'

const UNITS_PER_QUERY = 2000

/** Sources that a sample must leave out. They are known by their words, so that another data set's copies count too. */
export interface LeftOut {
  /** The stored texts, by which whole data sets can be sifted without reading them. */
  textIds: Set<number>
  /** Their keys, which also match texts that differ in case, spacing or punctuation. */
  keys: Set<string>
}

/** The sources of the studies that a design follows, unless it allows them. */
export async function earlierSources(datasetId: string, design: Design): Promise<LeftOut> {
  const leftOut: LeftOut = { textIds: new Set(), keys: new Set() }
  if (!design.follows) return leftOut
  const { projectId } = await db().dataset.findUniqueOrThrow({ where: { id: datasetId } })
  const studies = await earlierStudies({ projectId, design })
  if (studies.length === 0) throw noEarlierStudy()
  if (design.follows.sources === 'any') return leftOut
  const texts = new Set<string>()
  for (const { id } of studies) {
    for (let after = 0; ;) {
      const page = await db().$queryRaw<{ id: number; source: string; textId: number | null }[]>`
        SELECT id, source, (SELECT "sourceTextId" FROM "Pair" WHERE id = u."pairId") AS "textId" FROM "Unit" u
        WHERE "studyId" = ${id} AND id > ${after} AND cardinality(systems) > 0 ORDER BY id LIMIT ${UNITS_PER_QUERY}`
      for (const { source, textId } of page) {
        texts.add(source)
        if (textId !== null) leftOut.textIds.add(textId)
      }
      if (page.length < UNITS_PER_QUERY) break
      after = page[page.length - 1].id
    }
  }
  await forEachBreathing([...texts], (text) => leftOut.keys.add(textKey(text)))
  return leftOut
}
