import { z } from 'zod'
import type { Criterion } from '@/core/questions/question'
import { isScale, spreadSchema, type Report } from '../analysis/report'
import type { Spread } from '../stats/detectable-difference'
import { scaleSchema } from '../stats/panel'

const plannedCriterionSchema = z.object({
  name: z.string(),
  label: z.string(),
  kind: z.enum(['scale', 'comparison', 'spans']),
  scale: scaleSchema.describe('For a comparison, a lead of wins over losses, in percent of the two systems’ pairs.'),
  spread: spreadSchema,
  explained: z.number().describe('The part of `spread.outputs` that the scores predicted in the pilot.'),
  measured: z.boolean().describe("The spread comes from the pilot's ratings, and is not assumed."),
})
type PlannedCriterion = z.output<typeof plannedCriterionSchema>

/** What the cost and the precision of a study of any size follow from. */
export const planBasisSchema = z.object({
  systems: z.int(),
  available: z.int().describe('The sources that could be drawn.'),
  scores: z.array(z.string()).describe('The scores that would assist: those of the design, or else the data set’s.'),
  perPass: z
    .object({ ratings: z.number(), seconds: z.number() })
    .describe('What one rater’s work on one source takes, on average. The time includes checks and repeats.'),
  criteria: z.array(plannedCriterionSchema),
})
export type PlanBasis = z.output<typeof planBasisSchema>

/** Variances as shares of the squared range of the scale; docs/statistics.md says where they come from. */
const ASSUMED: Spread = { outputs: 0.015, noise: 0.03 }
/** The variance of a win or a loss between equal systems, in percent and per system. */
const COIN_TOSS = 5000
/** How much of that lies in the texts and not the rater, which is the raters' alpha. */
const ASSUMED_AGREEMENT = 0.4
/** Fewer say less about the spread than the assumption does. */
export const LEAST_PILOT_SOURCES = 5

function spreadOf(
  criterion: Criterion,
  pilot: Report | undefined,
): Pick<PlannedCriterion, 'kind' | 'scale' | 'spread' | 'measured'> | undefined {
  const rated = pilot?.criteria.find(
    ({ criterion: name, kind, sample }) =>
      name === criterion.name && kind === criterion.kind && sample.sources >= LEAST_PILOT_SOURCES,
  )
  if (criterion.kind === 'comparison') {
    const alpha = rated?.kind === 'comparison' ? (rated.agreement['alpha-nominal']?.value ?? undefined) : undefined
    const outputs = COIN_TOSS * Math.max(0, alpha ?? ASSUMED_AGREEMENT)
    return {
      kind: 'comparison',
      scale: [0, 100],
      spread: { outputs, noise: COIN_TOSS - outputs },
      measured: alpha !== undefined,
    }
  }
  // A pilot in which nothing varied would promise that any difference can be found.
  const seen =
    rated && isScale(rated) && rated.spread && rated.spread.outputs + rated.spread.noise > 0
      ? { ...rated, spread: rated.spread }
      : undefined
  // Penalties have no range from which a spread could be guessed.
  if (criterion.kind === 'spans')
    return seen && { kind: 'spans', scale: seen.scale, spread: seen.spread, measured: true }
  if (criterion.kind !== 'scale') return undefined
  const { outputs, noise } = seen?.spread ?? ASSUMED
  const stretch = ((criterion.max - criterion.min) / (seen ? seen.scale[1] - seen.scale[0] : 1)) ** 2
  const spread = { outputs: outputs * stretch, noise: noise * stretch }
  return { kind: 'scale', scale: [criterion.min, criterion.max], spread, measured: Boolean(seen) }
}

/** The criteria whose precision can be planned, with what a pilot says of them. */
export function plannedCriteria(criteria: Criterion[], pilot: Report | undefined): PlannedCriterion[] {
  return criteria.flatMap((criterion) => {
    const { name, label } = criterion
    const known = spreadOf(criterion, pilot)
    if (!known) return []
    const assisted = known.measured ? pilot?.assistance?.criteria.find((each) => each.criterion === name) : undefined
    const rated = pilot?.criteria.find((each) => each.criterion === name)?.sample
    const { outputs, noise } = known.spread
    const raters = rated ? Math.max(1, rated.ratings / rated.units) : 1
    const saved = assisted ? Math.max(0, 1 - assisted.ratings / assisted.worth) : 0
    return { name, label, ...known, explained: Math.min(outputs, saved * (outputs + noise / raters)) }
  })
}
