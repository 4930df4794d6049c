import { mean, standardDeviation } from 'simple-statistics'
import type { Panel } from './panel'

export const normalizations = ['none', 'unit', 'z'] as const
export type Normalization = (typeof normalizations)[number]

/**
 * `unit` maps the scale to 0..1. `z` takes each rater's own mean and (population) standard deviation out of their
 * scores, which removes leniency and how much of the scale they use. A rater who never varies gets zeros. A part of the
 * ratings takes those means and deviations from the `whole`, or every part would have a mean of zero.
 */
export function normalize(panel: Panel, normalization: Normalization, whole = panel): Panel {
  if (normalization === 'none') return panel
  const [min, max] = panel.scale
  if (normalization === 'unit') return { ...panel, value: panel.value.map((x) => (x - min) / (max - min || 1)) }

  const scores = Array.from({ length: whole.raters }, (): number[] => [])
  whole.score.forEach((score, rating) => scores[whole.rater[rating]].push(score))
  const centre = scores.map((own) => (own.length ? mean(own) : 0))
  const spread = scores.map((own) => (own.length ? standardDeviation(own) : 0))
  const value = panel.value.map((x, rating) => {
    const rater = panel.rater[rating]
    return spread[rater] > 0 ? (x - centre[rater]) / spread[rater] : 0
  })
  return { ...panel, value }
}
