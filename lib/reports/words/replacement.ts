import type { Replacement } from '../../analysis/report'

export const REPLACEMENT_TITLE = 'How well do all metrics together predict the ratings?'

/** A judge can follow the ratings closely and still answer a point too high throughout, which the alt-test counts. */
export const REPLACEMENT_CAVEAT =
  'The combination is fitted to these ratings, so this does not show that any score can stand in for people. The alt-test asks that.'

/** Below this, neither predicts much, and "as good as a rater" would be faint praise. */
const WEAK = 0.3

export function readReplacement({ verdict, rater, metrics }: Replacement): string {
  if (verdict === 'no-second-rater')
    return 'Without texts that several people rated differently, there is no rater to compare with.'
  if (verdict === 'rater-better')
    return 'One rater correlates more closely with the others than the fitted combination does.'
  const weak = Math.max(rater.value ?? 0, metrics.value ?? 0) < WEAK
  if (weak) return 'Neither predicts the other raters well, so the ratings are too noisy to tell.'
  if (verdict === 'metrics-better')
    return 'The fitted combination correlates more closely with the other raters than one rater does.'
  return 'These data do not tell the fitted combination and one rater apart.'
}
