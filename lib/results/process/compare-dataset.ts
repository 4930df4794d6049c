import { compareSystems } from '../../analysis/automatic/compare-systems'
import { ScoreSheet } from '../../analysis/automatic/score-sheet'
import type { ComparisonOptions, SystemComparison } from '../../analysis/automatic/system-comparison'
import { citing, countReferences } from '../../corpora/count-references'
import { type DatasetMetric, datasetMetrics, pooledMetric } from '../../corpora/dataset-metrics'
import { readShares } from '../../corpora/read-shares'
import { scanOutputs, scanSources } from '../../corpora/scan-outputs'
import { shown } from '../../corpora/shown'
import { asOutputs, hasSourceRow } from '../../corpora/unchanged-sources'
import { db } from '../../db/client'

/** `unscored` are the labels of the metrics whose place in the Source row is still empty. */
type Loaded = { sheet: ScoreSheet; unscored: string[] }

/** A few sources have scores only because a system copied them, so a metric counts once all have been tried. */
async function addSourceRow(sheet: ScoreSheet, datasetId: string, metrics: DatasetMetric[]): Promise<string[]> {
  const fitting = metrics.filter(hasSourceRow)
  if (fitting.length === 0) return []
  const tried = fitting.map(() => 0)
  let sources = 0
  await scanSources(datasetId, async (tx, some) => {
    const [{ count }] = await tx.$queryRaw<{ count: number }[]>`SELECT count(*)::int FROM ${asOutputs(some)}`
    sources += count
    for (const [, sourceId, at, amounts] of await readShares(tx, asOutputs(some), fitting)) {
      tried[at]++
      if (amounts) sheet.add(sheet.unchanged, metrics.indexOf(fitting[at]), sourceId, amounts)
    }
  })
  const unscored = fitting.filter((_, at) => tried[at] < sources)
  for (const metric of unscored) sheet.unchanged[metrics.indexOf(metric)] = []
  return unscored.map(({ label }) => label)
}

async function load(datasetId: string): Promise<Loaded> {
  const references = await countReferences(datasetId)
  const metrics = (await datasetMetrics(datasetId)).map((metric) => citing(metric, references))
  const sheet = new ScoreSheet(
    metrics.map((metric) => {
      const pooled = pooledMetric(metric)
      return { ...metric, pool: pooled && ((sums) => pooled.systemScore([sums])) }
    }),
  )
  const systems = await db().system.findMany({ where: { datasetId, ...shown }, orderBy: { id: 'asc' } })
  const rows = new Map(systems.map(({ id, name }) => [id, sheet.row(name)]))
  await scanOutputs({ datasetId }, async (tx, outputs) => {
    for (const [systemId, sourceId, metric, amounts] of await readShares(tx, outputs, metrics)) {
      const row = rows.get(systemId)
      if (row && amounts) sheet.add(row, metric, sourceId, amounts)
    }
  })
  return { sheet, unscored: await addSourceRow(sheet, datasetId, metrics) }
}

let kept: (Loaded & { version: string }) | undefined

/** Runs in the analysis process, which keeps the scores for the next baseline. */
export async function compareDataset(
  datasetId: string,
  version: string,
  options: ComparisonOptions,
): Promise<SystemComparison & Pick<Loaded, 'unscored'>> {
  if (kept?.version !== version) {
    kept = undefined
    kept = { ...(await load(datasetId)), version }
  }
  return { ...compareSystems(kept.sheet, options), unscored: kept.unscored }
}
