import { Prisma } from '../db/client'

const SCREENS_PER_QUERY = 2000

/**
 * These raters' assignments, as pieces of SQL that each give few enough rows under the name `a` for a short statement.
 * Many raters with little work share a piece, and one with a great deal has several.
 */
export function* screenBatches(raters: { id: string; screensServed: number }[]): Generator<Prisma.Sql> {
  const sqlOf = (stretches: object[]) => Prisma.sql`
    json_to_recordset(${JSON.stringify(stretches)}::json) AS stretch(id text, first int), LATERAL (
      SELECT * FROM "Assignment" WHERE "participationId" = stretch.id
      AND sequence >= stretch.first AND sequence < stretch.first + ${SCREENS_PER_QUERY} OFFSET 0) a`
  const waiting: object[] = []
  let screens = 0
  for (const { id, screensServed } of raters) {
    for (let first = 0; first <= screensServed; first += SCREENS_PER_QUERY) {
      waiting.push({ id, first })
      screens += Math.min(SCREENS_PER_QUERY, screensServed + 1 - first)
      if (screens < SCREENS_PER_QUERY) continue
      yield sqlOf(waiting.splice(0))
      screens = 0
    }
  }
  if (waiting.length > 0) yield sqlOf(waiting)
}
