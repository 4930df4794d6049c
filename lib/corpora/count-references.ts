import { z } from 'zod'
import type { DatasetMetric } from './dataset-metrics'
import { contentVersion, keptByVersion } from './dataset-version'
import { scanSources } from './scan-outputs'

export const referenceCountSchema = z
  .object({ sources: z.int(), fewest: z.int(), most: z.int() })
  .describe('How many sources have references, and how many each of those has.')
export type ReferenceCount = z.output<typeof referenceCountSchema>

export const countReferences: (datasetId: string) => Promise<ReferenceCount> = keptByVersion(
  'references',
  contentVersion,
  async (datasetId) => {
    const all = { sources: 0, fewest: 0, most: 0 }
    await scanSources(datasetId, async (tx, sources) => {
      const [slice] = await tx.$queryRaw<ReferenceCount[]>`
        SELECT count(*)::int AS sources, min(cardinality("references")) AS fewest, max(cardinality("references")) AS most
        FROM ${sources} WHERE "references" <> '{}'`
      if (slice.sources === 0) return
      all.sources += slice.sources
      all.fewest = Math.min(all.fewest || Infinity, slice.fewest)
      all.most = Math.max(all.most, slice.most)
    })
    return all
  },
)

/** A stored signature leaves out the number of references, which a paper should cite as sacreBLEU does. */
export const citing = (metric: DatasetMetric, { fewest, most }: ReferenceCount): DatasetMetric =>
  metric.basis === 'references'
    ? { ...metric, signature: `${metric.signature}|nrefs:${fewest === most ? most : 'var'}` }
    : metric
