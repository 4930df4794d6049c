import { db, Prisma, type Tx } from '../db/client'
import type { ScoreBasis } from '../db/generated/enums'
import type { DatasetMetric } from './dataset-metrics'

// Whatever reads a data set's scores goes through this file, since only here is it known which stored score is an
// output's. Each fragment is about an output `o`, of which it needs `id`, `sourceId` and `pairId`.

const { sql } = Prisma

const digest = (value: Prisma.Sql): Prisma.Sql => sql`encode(sha256(convert_to(${value}::text, 'UTF8')), 'base64')`

/** Belongs after FROM, and gives each shown output `r` of the same source. It ends in a condition. */
export const outputsOfSource = sql`
  "Output" r WHERE r."sourceId" = o."sourceId" AND r.id < (SELECT "hiddenFrom" FROM "System" WHERE id = r."systemId")`

/**
 * A digest of what a score depends on besides its pair. It is worked out from the data set as it is now, so a score
 * that was computed against other references or rivals is simply not found.
 */
export const contextOf: Record<ScoreBasis, Prisma.Sql> = {
  pair: sql`''::text`,
  references: sql`(SELECT ${digest(sql`"references"`)} FROM "Source" WHERE id = o."sourceId")`,
  rivals: digest(sql`(
    SELECT json_build_array("references", ARRAY(SELECT r."pairId" FROM ${outputsOfSource} ORDER BY 1))
    FROM "Source" WHERE id = o."sourceId")`),
}

export type ScoreKey = Pick<DatasetMetric, 'scorerId' | 'basis'>

/** A subquery with `value`, `counts`, `note` and `detail`. It has one row, or none if the output has no such score. */
export const scoreRow = ({ scorerId, basis }: ScoreKey): Prisma.Sql =>
  basis === 'own'
    ? sql`(SELECT value, ARRAY[value] AS counts, NULL::text AS note, NULL::jsonb AS detail FROM "OwnScore"
        WHERE "outputId" = o.id AND "metricId" = ${scorerId} OFFSET 0)`
    : sql`(SELECT value, counts, note, detail FROM "Score"
        WHERE "pairId" = o."pairId" AND "scorerId" = ${scorerId} AND context = ${contextOf[basis]} OFFSET 0)`

/** The output's score, or null. */
export const scoreOfOutput = (metric: ScoreKey): Prisma.Sql => sql`(SELECT value FROM ${scoreRow(metric)} c)`

/** A `float8[]` of its scores, in the order of the metrics. */
export const scoresOfOutput = (metrics: ScoreKey[]): Prisma.Sql =>
  metrics.length > 0 ? sql`ARRAY[${Prisma.join(metrics.map(scoreOfOutput))}]` : sql`'{}'::float8[]`

export interface ShownScore {
  value: number | null
  counts: number[]
  note: string | null
  detail: unknown
}

/** A subquery with a row for each score that the output has: a `ShownScore`, and `at`, its metric's place in the list. */
export function scoreRows(metrics: ScoreKey[]): Prisma.Sql {
  // Most scores depend on the pair alone. They lie side by side in the index, and one look finds them all.
  const ofPairs = metrics.map(({ scorerId, basis }) => (basis === 'pair' ? scorerId : 0))
  const together = sql`
    SELECT array_position(${ofPairs}::int[], "scorerId") - 1 AS at, value, counts, note, detail
    FROM (SELECT * FROM "Score" WHERE "pairId" = o."pairId" OFFSET 0) c WHERE "scorerId" = ANY(${ofPairs}::int[])`
  const others = metrics.flatMap((metric, at) =>
    metric.basis === 'pair' ? [] : [sql`SELECT ${at}::int, * FROM ${scoreRow(metric)} c`],
  )
  return sql`(${Prisma.join([together, ...others], ' UNION ALL ')})`
}

/** An output as a launched study remembers it. */
export interface RememberedOutput {
  item: string
  system: string
  pairId: number | null
}

/**
 * For each output, its scores in the order of the metrics. One whose system has been renamed is found by its text, and
 * one that has been removed keeps the scores that depend only on its pair. Ask for a few hundred at a time.
 */
export async function shownScores(
  datasetId: string,
  metrics: ScoreKey[],
  outputs: RememberedOutput[],
  tx: Tx = db(),
): Promise<(ShownScore | null)[][]> {
  const [{ rows }] = await tx.$queryRaw<{ rows: string | null }[]>`
    SELECT json_agg((SELECT json_object_agg(at, c) FROM ${scoreRows(metrics)} c) ORDER BY o.place)::text AS rows FROM (
      SELECT place, i.id AS "sourceId", pair AS "pairId", coalesce(
        (SELECT id FROM "Output" WHERE "sourceId" = i.id AND "pairId" = pair
          AND "systemId" = (SELECT id FROM "System" WHERE "datasetId" = ${datasetId} AND name = system)),
        (SELECT min(id) FROM (SELECT * FROM "Output" WHERE "sourceId" = i.id OFFSET 0) same
          WHERE "pairId" = pair HAVING count(*) = 1)) AS id
      FROM unnest(
        ${outputs.map(({ item }) => item)}::text[],
        ${outputs.map(({ system }) => system)}::text[],
        ${outputs.map(({ pairId }) => pairId)}::int[]
      ) WITH ORDINALITY AS wanted(item, system, pair, place)
      LEFT JOIN LATERAL (SELECT id FROM "Source" WHERE "datasetId" = ${datasetId} AND item = wanted.item LIMIT 1) i ON true
      OFFSET 0
    ) o`
  const found = JSON.parse(rows ?? '[]') as (Record<number, ShownScore | undefined> | null)[]
  return found.map((scores) => metrics.map((_metric, at) => scores?.[at] ?? null))
}
