import { PositionBias } from '@/inference/metrics/judge/details'
import type { DatasetMetric } from './dataset-metrics'
import { scanOutputs } from './scan-outputs'
import { scoreRow } from './shown-scores'

/** Sentences on how far the order of two texts swayed the LLM judge, if the data set shows its comparisons. */
export async function judgeBias(datasetId: string, metrics: DatasetMetric[]): Promise<string[]> {
  const judge = metrics.find(({ basis }) => basis === 'rivals')
  if (!judge) return []
  const bias = new PositionBias()
  await scanOutputs({ datasetId }, async (tx, outputs) => {
    const rows = await tx.$queryRaw<
      { detail: unknown }[]
    >`SELECT c.detail FROM ${outputs}, LATERAL ${scoreRow(judge)} c`
    for (const { detail } of rows) bias.add(detail)
  })
  return bias.sentences()
}
