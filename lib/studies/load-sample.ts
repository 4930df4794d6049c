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
const PAGE = 500

async function loadSources(candidates: Candidate[]): Promise<SampledSource[]> {
  const rows = await db().$queryRaw<
    { sourceId: number; item: string; source: string; output: string; system: string; pairId: number }[]
  >`SELECT o."sourceId", s.item, st.body AS source, ot.body AS output, y.name AS system, o."pairId"
    FROM "Output" o JOIN "Source" s ON s.id = o."sourceId" JOIN "Text" st ON st.id = s."textId"
    JOIN "System" y ON y.id = o."systemId" JOIN "Pair" p ON p.id = o."pairId" JOIN "Text" ot ON ot.id = p."outputTextId"
    WHERE o.id = ANY(${candidates.flatMap(({ outputIds }) => outputIds)}::int[]) ORDER BY y.name COLLATE "C"`
  const sources = new Map<number, SampledSource>()
  for (const { sourceId, item, source, output, system, pairId } of rows) {
    const entry = sources.get(sourceId) ?? { item, source, outputs: [] }
    const same = entry.outputs.find((other) => other.output === output)
    if (same) same.systems.push(system)
    else entry.outputs.push({ output, systems: [system], pairId })
    sources.set(sourceId, entry)
  }
  return candidates.flatMap(({ sourceId }) => sources.get(sourceId) ?? [])
}

/** The sample's texts. A source that a practice screen shows is passed over, since every rater will have seen it. */
export async function loadSample(datasetId: string, design: Design): Promise<LoadedSample> {
  const candidates = await drawSample(datasetId, design)
  const practised = new Set(
    design.practice.flatMap(({ source, output, others }) => [source, output, ...others].map(textKey)),
  )
  const { size } = design.sample
  const loaded: SampledSource[] = []
  for (let start = 0; start < candidates.length && loaded.length < size + SPARE; start += PAGE) {
    const page = await loadSources(candidates.slice(start, start + PAGE))
    loaded.push(...page.filter(({ source }) => !practised.has(textKey(source))))
  }
  return { sources: loaded.slice(0, size), spare: loaded.slice(size, size + SPARE), eligible: candidates.length }
}
