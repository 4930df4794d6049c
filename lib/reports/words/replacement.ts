import type { Replacement } from '../../analysis/report'

/** Below this, neither predicts much, and "as good as a rater" would be faint praise. */
const WEAK = 0.3

export function readReplacement({ verdict, rater, metrics }: Replacement): string {
  if (verdict === 'no-second-rater')
    return 'Without texts that several people rated differently, there is no rater to compare with.'
  if (verdict === 'rater-better') return 'No. One rater predicts the others better than the metrics do.'
  const weak = Math.max(rater.value ?? 0, metrics.value ?? 0) < WEAK
  if (weak) return 'Neither predicts the other raters well, so the ratings are too noisy to tell.'
  if (verdict === 'metrics-better')
    return 'For one rater, yes: on texts like these, the metrics predict the others better.'
  return 'Undecided. These data do not tell the metrics and one rater apart.'
}
