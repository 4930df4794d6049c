import type { DatasetMetric } from '../corpora/dataset-metrics'
import { scoresOfOutput } from '../corpora/shown-scores'
import { db, Prisma } from '../db/client'
import type { Step } from '../operations/steps'
import { writeInSteps } from '../operations/steps'
import type { LoadedSample, PooledOutput } from './load-sample'

// The pool is all that a sample was drawn from. A study outlives its data set, so the launch keeps a list of it.

/** `scores` are those of the plan's `assist`, as they were at the launch. */
export type PoolRow = [
  item: string,
  system: string,
  pairId: number | null,
  scores: (number | null)[],
  stratum?: number | null,
]

/** The rows of these outputs in their order, as the text of a JSON list. */
export const poolRowsOf = (outputs: PooledOutput[], assist: DatasetMetric[]): Prisma.Sql => Prisma.sql`(
  SELECT coalesce(json_agg(json_build_array(
    (SELECT item FROM "Source" WHERE id = o."sourceId"), (SELECT name FROM "System" WHERE id = o."systemId"),
    o."pairId", ${scoresOfOutput(assist)}, pooled.stratum) ORDER BY pooled.place), '[]')::text
  FROM unnest(${outputs.map(([id]) => id)}::int[], ${outputs.map(([, stratum]) => stratum)}::int[])
    WITH ORDINALITY AS pooled(wanted, stratum, place), LATERAL (SELECT * FROM "Output" WHERE id = wanted LIMIT 1) o)`

export async function storePool(step: Step, studyId: string, { pool, assist }: LoadedSample): Promise<void> {
  if (pool.length === 0) return
  let position = 0
  await writeInSteps(
    step,
    pool,
    (tx, outputs) => tx.$executeRaw`
    INSERT INTO "PoolChunk" ("studyId", position, rows)
    VALUES (${studyId}, ${position++}, ${poolRowsOf(outputs, assist)})`,
  )
}

/** The pool's outputs, a page at a time. Without assisting scores, those that the launch drew are not among them. */
export async function* poolRows(studyId: string): AsyncGenerator<PoolRow[]> {
  for (let position = 0; ; position++) {
    const chunk = await db().poolChunk.findUnique({ where: { studyId_position: { studyId, position } } })
    if (!chunk) return
    yield JSON.parse(chunk.rows) as PoolRow[]
  }
}
