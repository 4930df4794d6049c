import type { MetricInfo } from '../ratings/evaluation'
import type { Outcome } from '../stats/estimate'
import type { CriterionPanel } from './criterion-panel'

/**
 * Whether a lower score stands for a higher rating. The data decide, since high self-BLEU means low diversity, and
 * also high relevancy. Where they show no direction, as with two systems, the better scores stand for the better ratings.
 */
export const isReversed = (tau: Outcome, { more, measures }: MetricInfo, { lowerIsBetter }: CriterionPanel): boolean =>
  typeof tau === 'number' && tau !== 0
    ? tau < 0
    : (more === 'lower' && measures !== 'diversity') !== Boolean(lowerIsBetter)
