import { z } from 'zod'
import { provenanceSchema } from '@/inference/generators/generator'
import { db } from '../db/client'
import { columnsOfOutput } from './dataset-columns'
import type { DatasetMetric } from './dataset-metrics'
import { scoreRows } from './shown-scores'

export const pairViewSchema = z
  .object({
    id: z.int().describe("The output's id."),
    item: z.string(),
    system: z.string(),
    source: z.string(),
    output: z.string(),
    references: z.array(z.string()).describe('Those of its source.'),
    columns: z.record(z.string(), z.string()).describe('The extra columns of the output and of its source.'),
    flag: z.enum(['empty', 'copy']).nullable(),
    note: z.string().nullable().describe("The generator's remark."),
    provenance: provenanceSchema.nullable(),
    detail: z
      .object({ sourceArticle: z.string().optional(), outputArticle: z.string().optional() })
      .nullable()
      .describe('For a mined pair, its articles.'),
    scores: z
      .record(z.string(), z.number().nullable())
      .describe(
        'A metric that has not come to this pair yet is absent. One that could not score it is null, and `notes` says why.',
      ),
    notes: z.record(z.string(), z.string()),
    findings: z.record(z.string(), z.unknown()).describe('What a metric found, such as the facts that differ.'),
  })
  .meta({ id: 'Pair' })
export type PairView = z.output<typeof pairViewSchema>

type Stored = Omit<PairView, 'scores' | 'notes' | 'findings'> & {
  scores: { at: number; value: number | null; note: string | null; detail: unknown }[] | null
}

/** The outputs with these ids, in that order, with their texts and scores. */
export async function pairRows(outputIds: number[], metrics: DatasetMetric[]): Promise<PairView[]> {
  // Subqueries rather than joins: just after an import, the planner would read whole tables for every page.
  const rows = await db().$queryRaw<Stored[]>`
    SELECT o.id,
      (SELECT item FROM "Source" WHERE id = o."sourceId") AS item,
      (SELECT name FROM "System" WHERE id = o."systemId") AS system,
      (SELECT body FROM "Text" WHERE id = (SELECT "sourceTextId" FROM "Pair" WHERE id = o."pairId")) AS source,
      (SELECT body FROM "Text" WHERE id = (SELECT "outputTextId" FROM "Pair" WHERE id = o."pairId")) AS output,
      o.flag, o.note, o.provenance, o.detail,
      (SELECT "references" FROM "Source" WHERE id = o."sourceId"), ${columnsOfOutput} AS columns,
      (SELECT json_agg(c) FROM (SELECT at, value, note, detail FROM ${scoreRows(metrics)} c) AS c) AS scores
    FROM unnest(${outputIds}::int[]) WITH ORDINALITY AS wanted(id, place),
      LATERAL (SELECT * FROM "Output" WHERE id = wanted.id LIMIT 1) AS o
    ORDER BY wanted.place`
  return rows.map((row) => {
    const pair: PairView = { ...row, scores: {}, notes: {}, findings: {} }
    for (const [at, { name }] of metrics.entries()) {
      const score = row.scores?.find((candidate) => candidate.at === at)
      if (!score) continue
      pair.scores[name] = score.value
      if (score.note) pair.notes[name] = score.note
      if (score.detail !== null) pair.findings[name] = score.detail
    }
    return pair
  })
}
