import type { MetricColumn } from '../ratings/evaluation'
import type { Resampling } from '../stats/bootstrap'
import { compareCorrelations } from '../stats/compare-correlations'
import { holm } from '../stats/holm'
import { ranks } from '../stats/ranks'
import { SIGNIFICANCE } from './compare-systems'
import type { CriterionPanel } from './criterion-panel'
import type { MetricComparison } from './report'
import { scoredRows } from './scored-rows'

/** The least p of a permutation test is 1 / permutations, and Holm multiplies it by the number of tests. */
const PERMUTATIONS_PER_TEST = 50

/** Tests every two metrics against each other, on the texts that both scored. */
export function compareMetrics(
  data: CriterionPanel,
  metrics: MetricColumn[],
  { resamples, random }: Resampling,
): MetricComparison[] {
  if (resamples === 0) return []
  const pairs = metrics.flatMap((a, index) => metrics.slice(index + 1).map((b) => [a, b]))
  const permutations = Math.max(resamples, PERMUTATIONS_PER_TEST * pairs.length)

  // Nearly always every text has every score, and each column need be ranked only once.
  const fullRanks = new Map<MetricColumn | 'human', Float64Array>()
  const ranked = (owner: MetricColumn | 'human', values: Float64Array) => {
    if (values.length < data.panel.units) return ranks(values)
    return fullRanks.get(owner) ?? fullRanks.set(owner, ranks(values)).get(owner)!
  }

  const tests = pairs.flatMap(([first, second]) => {
    const { source, human, scores } = scoredRows(data, first, second)
    const columns = {
      pearson: { source, human, a: scores[0], b: scores[1] },
      spearman: { source, human: ranked('human', human), a: ranked(first, scores[0]), b: ranked(second, scores[1]) },
    }
    return (['pearson', 'spearman'] as const).flatMap((statistic) => {
      const test = compareCorrelations(columns[statistic], permutations, random())
      if ('reason' in test) return []
      const [a, b] = test.difference >= 0 ? [first, second] : [second, first]
      return [{ statistic, a: a.name, b: b.name, n: human.length, difference: Math.abs(test.difference), p: test.p }]
    })
  })
  return ['pearson', 'spearman'].flatMap((statistic) => {
    const family = tests.filter((test) => test.statistic === statistic)
    return holm(family.map(({ p }) => p)).map((pHolm, at) => ({
      ...family[at],
      pHolm,
      significant: pHolm < SIGNIFICANCE,
    }))
  })
}
