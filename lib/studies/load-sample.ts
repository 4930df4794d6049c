import { db } from '../db/client'
import type { Design } from './design'
import { drawSample, type Candidate } from './draw-sample'
import { textKey } from './text-key'

export interface SampledOutput {
  output: string
  systems: string[]
  pairId: number | null
}

export interface SampledSource {
  item: string
  source: string
  /** Identical outputs of several systems are one entry. */
  outputs: SampledOutput[]
}

export interface LoadedSample {
  sources: SampledSource[]
  /** Sources beyond the sample, for automatic checks. */
  spare: SampledSource[]
  eligible: number
}

const SPARE = 60
/** Outputs per query. */
const PAGE = 1500

async function loadSources(candidates: Candidate[]): Promise<SampledSource[]> {
  // Each row is looked up by its key, because the planner knows nothing yet of a data set that has just been imported.
  const rows = await db().$queryRaw<
    (Omit<SampledSource, 'outputs'> & { outputs: [string, string, number][] | null })[]
  >`
    SELECT s.item, (SELECT body FROM "Text" WHERE id = s."textId") AS source, (
      SELECT json_agg(json_build_array(
        system, (SELECT body FROM "Text" WHERE id = (SELECT "outputTextId" FROM "Pair" WHERE id = "pairId")), "pairId"
      ) ORDER BY system COLLATE "C")
      FROM (SELECT "pairId", (SELECT name FROM "System" WHERE id = "systemId") AS system
            FROM unnest(c."outputIds") wanted, LATERAL (SELECT * FROM "Output" WHERE id = wanted LIMIT 1) o) outputs
    ) AS outputs
    FROM ROWS FROM (json_to_recordset(${JSON.stringify(candidates)}::json) AS ("sourceId" int, "outputIds" int[])) WITH ORDINALITY c,
      LATERAL (SELECT * FROM "Source" WHERE id = c."sourceId" LIMIT 1) s
    ORDER BY c.ordinality`
  return rows.flatMap(({ item, source, outputs }) => {
    const distinct = new Map<string, SampledOutput>()
    for (const [system, output, pairId] of outputs ?? []) {
      if (!distinct.get(output)?.systems.push(system)) distinct.set(output, { output, systems: [system], pairId })
    }
    return outputs ? [{ item, source, outputs: [...distinct.values()] }] : []
  })
}

/** The sample's texts. A source that a practice screen shows is passed over, since every rater will have seen it. */
export async function loadSample(datasetId: string, design: Design): Promise<LoadedSample> {
  const candidates = await drawSample(datasetId, design)
  const practised = new Set(
    design.practice.flatMap(({ source, output, others }) => [source, output, ...others].map(textKey)),
  )
  const { size } = design.sample
  const loaded: SampledSource[] = []
  const most = Math.ceil(PAGE / candidates.reduce((widest, { outputIds }) => Math.max(widest, outputIds.length), 1))
  for (let start = 0; start < candidates.length && loaded.length < size + SPARE;) {
    const page = await loadSources(candidates.slice(start, (start += Math.min(most, size + SPARE - loaded.length))))
    loaded.push(...page.filter(({ source }) => practised.size === 0 || !practised.has(textKey(source))))
  }
  return { sources: loaded.slice(0, size), spare: loaded.slice(size, size + SPARE), eligible: candidates.length }
}
