import { db } from '../db/client'
import type { Design } from './design'
import { drawSample } from './draw-sample'
import { earlierSources } from './earlier-sources'
import { poolRows, poolRowsOf, type PoolRow } from './frozen-pool'
import type { LaidOut } from './laid-out'
import { practisedKeys, sampledSource, type PooledOutput, type SampledSource, type SourceRow } from './load-sample'
import type { Study } from './open-study'
import { textKey } from './text-key'

const OUTPUTS_PER_QUERY = 1500

/** A source of the pool, with its outputs under the names that their systems had at the launch. */
interface Pooled {
  item: string
  stratum?: number
  outputs: { system: string; pairId: number | null }[]
}

export interface FurtherSources {
  sources: (SampledSource & Pick<Pooled, 'stratum'>)[]
  /** All that could be drawn, as far as is known without reading every one. */
  available: number
  /** Those that were due, but whose texts the data set no longer has in full. */
  lost: number
  /** Those among `sources` that the study has shown already, although it rates texts without their source. */
  shown: number
}

/** Release 1 kept no pool, so its studies draw on what the data set has now of their systems. */
async function* presentPool(datasetId: string, design: Design, systems: string[]): AsyncGenerator<PoolRow[]> {
  const { candidates } = await drawSample(datasetId, { ...design, sample: { ...design.sample, systems } }, new Set())
  const outputs = candidates.flatMap(({ outputIds }) => outputIds.map((id): PooledOutput => [id, null]))
  for (let from = 0; from < outputs.length; from += OUTPUTS_PER_QUERY) {
    const page = poolRowsOf(outputs.slice(from, from + OUTPUTS_PER_QUERY), [])
    const [{ rows }] = await db().$queryRaw<{ rows: string }[]>`SELECT ${page} AS rows`
    yield JSON.parse(rows) as PoolRow[]
  }
}

/** In a study of nothing but comparisons, a source without two systems to compare would add nothing. */
const givesWork = ({ criteria, comparisons = {} }: Design, { outputs }: Pooled): boolean =>
  criteria.some(({ kind }) => kind !== 'comparison') ||
  (outputs.length > 1 && outputs.some(({ system }) => system === (comparisons.baseline ?? system)))

/** The pool's sources that the study does not hold, in the order in which a larger sample would have taken them. */
async function undrawn(study: Study, datasetId: string, { items, systems }: LaidOut): Promise<Pooled[]> {
  const pooled = new Map<string, Pooled>()
  for await (const page of study.plan ? poolRows(study.id) : presentPool(datasetId, study.design, systems)) {
    for (const [item, system, pairId, , stratum] of page) {
      if (items.has(item)) continue
      if (!pooled.has(item)) pooled.set(item, { item, stratum: stratum ?? undefined, outputs: [] })
      pooled.get(item)!.outputs.push({ system, pairId })
    }
  }
  return [...pooled.values()].filter((source) => givesWork(study.design, source))
}

/** An output is found by its pair, since its system may have been renamed. */
async function loadRows(datasetId: string, sources: Pooled[]): Promise<(SourceRow | null)[]> {
  const [{ page }] = await db().$queryRaw<{ page: string }[]>`
    SELECT json_agg((
      SELECT json_build_array(s.item, (SELECT body FROM "Text" WHERE id = s."textId"), coalesce("references", '{}'), s.columns, (
        SELECT json_agg(json_build_array(
          w.system, (SELECT body FROM "Text" WHERE id = (SELECT "outputTextId" FROM "Pair" WHERE id = w."pairId")), w."pairId", o.columns
        ) ORDER BY w.system COLLATE "C")
        FROM json_to_recordset(c.outputs) AS w(system text, "pairId" int), LATERAL (
          SELECT columns FROM (SELECT * FROM "Output" WHERE "sourceId" = s.id OFFSET 0) own WHERE "pairId" = w."pairId"
          ORDER BY (SELECT name FROM "System" WHERE id = "systemId") = w.system DESC LIMIT 1) o))
      FROM "Source" s WHERE "datasetId" = ${datasetId} AND s.item = c.item) ORDER BY c.ordinality)::text AS page
    FROM ROWS FROM (json_to_recordset(${JSON.stringify(sources)}::json) AS (item text, outputs json)) WITH ORDINALITY c`
  return JSON.parse(page) as (SourceRow | null)[]
}

/**
 * Up to `wanted` more sources for a launched study. They come from its pool, so the larger sample stands for the same
 * texts as before, whatever has been added to the data set or scored anew.
 */
export async function furtherSources(
  study: Study,
  datasetId: string,
  laid: LaidOut,
  wanted: number,
): Promise<FurtherSources> {
  const { design } = study
  const pool = await undrawn(study, datasetId, laid)
  const used = new Set([...practisedKeys(design), ...(await earlierSources(datasetId, design)).keys])
  // Whoever has seen a source, as in an attention check, can no longer rate its outputs alone. Such sources come last.
  const seen = design.criteria.some(({ showsSource }) => !showsSource) ? laid.shownKeys : new Set()
  const [fresh, shown]: FurtherSources['sources'][] = [[], []]
  const most = Math.ceil(OUTPUTS_PER_QUERY / pool.reduce((widest, { outputs }) => Math.max(widest, outputs.length), 1))
  let [start, lost, passedOver] = [0, 0, 0]
  while (start < pool.length && fresh.length < wanted) {
    const page = pool.slice(start, (start += most))
    for (const [at, row] of (await loadRows(datasetId, page)).entries()) {
      if (fresh.length === wanted) break
      if (row?.[4]?.length !== page[at].outputs.length) lost++
      else if (used.has(textKey(row[1]))) passedOver++
      else {
        const source = sampledSource(row, design.comparisons?.showIdentical ?? false)
        ;(seen.has(textKey(source.source)) ? shown : fresh).push({ ...source, stratum: page[at].stratum })
      }
    }
  }
  const sources = [...fresh, ...shown].slice(0, wanted)
  return { sources, available: pool.length - lost - passedOver, lost, shown: sources.length - fresh.length }
}
