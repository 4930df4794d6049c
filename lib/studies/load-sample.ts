import type { Columns } from '../corpora/dataset-columns'
import type { DatasetMetric } from '../corpora/dataset-metrics'
import { db } from '../db/client'
import { allot, type Allotment } from './allot'
import type { Design } from './design'
import { drawSample, type Candidate } from './draw-sample'
import { earlierSources } from './earlier-sources'
import { chancesOf, countStrata, type Strata } from './strata'
import { checkRounds } from './study-plan'
import { textKey } from './text-key'

export interface SampledOutput {
  output: string
  systems: string[]
  pairId: number | null
  /** Its source's. */
  references?: string[]
  /** Its source's and its own. Of identical outputs, only those on which they agree. */
  columns?: Columns
}

export interface SampledSource {
  item: string
  source: string
  /** Identical outputs of several systems are one entry, unless the design shows them. */
  outputs: SampledOutput[]
}

export interface DrawnSource extends SampledSource, Allotment {
  /** Only where the chances were unequal. */
  chance?: number
  /** Its place among the sample's strata, if there are any. */
  stratum?: number
}

export interface LoadedSample {
  sources: DrawnSource[]
  /** Sources beyond the sample, for automatic checks. */
  spare: SampledSource[]
  eligible: number
  assist: DatasetMetric[]
  strata?: Strata
  /** The outputs that the study keeps a list of, in the order in which their sources are drawn. */
  pool: PooledOutput[]
}

export type PooledOutput = [outputId: number, stratum: number | null]

const SPARE = 60
/** Outputs per query. */
const PAGE = 1500
/** A larger pool would make no estimate more precise. */
const ENOUGH_POOLED = 200_000

type OutputRow = [system: string, output: string, pairId: number, columns: Columns | null]
export type SourceRow = [
  item: string,
  source: string,
  references: string[],
  columns: Columns | null,
  outputs: OutputRow[] | null,
]

const agreed = (a: Columns = {}, b: Columns = {}): Columns =>
  Object.fromEntries(Object.entries(a).filter(([name, value]) => b[name] === value))

export function sampledSource([item, source, references, shared, rows]: SourceRow, keepApart: boolean): SampledSource {
  const outputs: SampledOutput[] = []
  for (const [system, output, pairId, own] of rows ?? []) {
    const columns = own ? { ...shared, ...own } : (shared ?? undefined)
    const same = keepApart ? undefined : outputs.find((other) => other.output === output)
    same?.systems.push(system)
    if (same?.columns) same.columns = agreed(same.columns, columns)
    if (!same)
      outputs.push({
        output,
        systems: [system],
        pairId,
        ...(references.length > 0 && { references }),
        ...(columns && { columns }),
      })
  }
  return { item, source, outputs }
}

/** In the order of the candidates. One that has been removed meanwhile is null. */
async function loadRows(candidates: Candidate[]): Promise<(SourceRow | null)[]> {
  const wanted = JSON.stringify(candidates, ['sourceId', 'outputIds'])
  // Each row is looked up by its key, because the planner knows nothing yet of a data set that has just been imported.
  const [{ page }] = await db().$queryRaw<{ page: string }[]>`
    SELECT json_agg((
      SELECT json_build_array(item, (SELECT body FROM "Text" WHERE id = s."textId"), coalesce("references", '{}'), s.columns, (
        SELECT json_agg(json_build_array(
          system, (SELECT body FROM "Text" WHERE id = (SELECT "outputTextId" FROM "Pair" WHERE id = "pairId")), "pairId", outputs.columns
        ) ORDER BY system COLLATE "C")
        FROM (SELECT "pairId", columns, (SELECT name FROM "System" WHERE id = "systemId") AS system
              FROM unnest(c."outputIds") wanted, LATERAL (SELECT * FROM "Output" WHERE id = wanted LIMIT 1) o OFFSET 0) outputs))
      FROM "Source" s WHERE id = c."sourceId") ORDER BY c.ordinality)::text AS page
    FROM ROWS FROM (json_to_recordset(${wanted}::json) AS ("sourceId" int, "outputIds" int[])) WITH ORDINALITY c`
  return JSON.parse(page) as (SourceRow | null)[]
}

/** Any prefix of a sample without strata is a fair one, so a huge pool can be cut short. */
function poolOf(eligible: Candidate[], strata: (number | undefined)[], from: number, drawn: number): PooledOutput[] {
  const pool: PooledOutput[] = []
  for (let at = from, unsampled = 0; at < eligible.length; at++) {
    if (strata[at] === undefined && unsampled >= ENOUGH_POOLED) break
    for (const id of eligible[at].outputIds) pool.push([id, strata[at] ?? null])
    if (at >= drawn) unsampled += eligible[at].outputIds.length
  }
  return pool
}

/** The keys of the texts on practice screens. Every rater will have seen them, so none is sampled as a source. */
export const practisedKeys = ({ practice }: Design): string[] =>
  practice.flatMap(({ source, output, others }) => [source, output, ...others].map(textKey))

/** The sample's texts, without the sources of practice screens and those that the design leaves to earlier studies. */
export async function loadSample(datasetId: string, design: Design): Promise<LoadedSample> {
  const earlier = await earlierSources(datasetId, design)
  const { candidates, assist } = await drawSample(datasetId, design, earlier.textIds)
  const used = new Set([...practisedKeys(design), ...earlier.keys])
  const { size } = design.sample
  const [loaded, passedOver] = [[] as SampledSource[], new Set<Candidate>()]
  const most = Math.ceil(PAGE / candidates.reduce((widest, { outputIds }) => Math.max(widest, outputIds.length), 1))
  for (let start = 0; start < candidates.length && loaded.length < size + SPARE;) {
    const page = candidates.slice(start, (start += Math.min(most, size + SPARE - loaded.length)))
    for (const [at, row] of (await loadRows(page)).entries()) {
      if (!row?.[4] || (used.size > 0 && used.has(textKey(row[1])))) passedOver.add(page[at])
      else loaded.push(sampledSource(row, design.comparisons?.showIdentical ?? false))
    }
  }
  const eligible = candidates.filter((candidate) => !passedOver.has(candidate))
  const drawn = loaded.slice(0, size)
  const { strata, numbers } = countStrata(eligible, drawn.length)
  const chances = chancesOf(strata)
  const sources = allot(drawn.length, design).map((allotment, at) => ({
    ...drawn[at],
    ...allotment,
    chance: chances?.[numbers[at]!],
    stratum: numbers[at],
  }))
  checkRounds(
    design,
    sources.map(({ outputs }) => outputs.flatMap(({ systems }) => systems)),
  )
  return {
    sources,
    spare: loaded.slice(size, size + SPARE),
    eligible: candidates.length,
    assist,
    strata,
    pool: poolOf(eligible, numbers, assist.length > 0 ? 0 : drawn.length, drawn.length),
  }
}
