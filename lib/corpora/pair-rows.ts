import type { Provenance } from '@/inference/generators/generator'
import type { Flag } from '@/inference/metrics/flags'
import { db } from '../db/client'
import type { DatasetMetric } from './dataset-metrics'

export interface PairView {
  /** The output's id. */
  id: number
  item: string
  system: string
  source: string
  output: string
  flag: Flag | null
  /** The generator's remark. */
  note: string | null
  provenance: Provenance | null
  /** For a mined pair, its articles. */
  detail: { sourceArticle?: string; outputArticle?: string } | null
  /** A metric that has not come to this pair yet is absent. One that could not score it is null, and `notes` says why. */
  scores: Record<string, number | null>
  notes: Record<string, string>
  /** What a metric found, such as the facts that differ. */
  findings: Record<string, unknown>
}

type Stored = Omit<PairView, 'scores' | 'notes' | 'findings'> & {
  scores: { scorerId: number; value: number | null; note: string | null; detail: unknown }[] | null
}

/** The outputs with these ids, in that order, with their texts and scores. */
export async function pairRows(outputIds: number[], metrics: DatasetMetric[]): Promise<PairView[]> {
  const rows = await db().$queryRaw<Stored[]>`
    SELECT o.id, i.item, s.name AS system, a.body AS source, b.body AS output, o.flag, o.note, o.provenance, o.detail,
      (SELECT json_agg(c) FROM (SELECT "scorerId", value, note, detail FROM "Score" WHERE "pairId" = p.id) AS c) AS scores
    FROM unnest(${outputIds}::int[]) WITH ORDINALITY AS wanted(id, place)
    JOIN "Output" o ON o.id = wanted.id JOIN "Source" i ON i.id = o."sourceId" JOIN "System" s ON s.id = o."systemId"
    JOIN "Pair" p ON p.id = o."pairId" JOIN "Text" a ON a.id = p."sourceTextId" JOIN "Text" b ON b.id = p."outputTextId"
    ORDER BY wanted.place`
  return rows.map((row) => {
    const pair: PairView = { ...row, scores: {}, notes: {}, findings: {} }
    for (const { name, scorerId } of metrics) {
      const score = row.scores?.find((candidate) => candidate.scorerId === scorerId)
      if (!score) continue
      pair.scores[name] = score.value
      if (score.note) pair.notes[name] = score.note
      if (score.detail !== null) pair.findings[name] = score.detail
    }
    return pair
  })
}
