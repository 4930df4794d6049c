import { z } from 'zod'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { isScale, spreadSchema } from '../analysis/report'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { detectableDifference, type Spread } from '../stats/detectable-difference'
import { scaleSchema, type Scale } from '../stats/panel'
import { openStudy, studyInput, type Study } from '../studies/open-study'
import { getResults } from './get-results'
import { draftExtent, launchedSeconds, measuredPace } from './rating-time'

export const planStudyInput = studyInput.extend({
  pilotId: idField
    .optional()
    .describe('A launched study whose ratings and times to go by. By default, this study’s own.'),
})

export const planSchema = z
  .object({
    sources: z.int(),
    ratersPerItem: z.int(),
    systems: z.int(),
    criteria: z.array(
      z.object({
        name: z.string(),
        label: z.string(),
        scale: scaleSchema,
        spread: spreadSchema,
        measured: z.boolean().describe("The spread comes from the pilot's ratings, and is not assumed."),
        detectable: z.number().nullable().describe('In points of the scale. Null with fewer than two sources.'),
      }),
    ),
    seconds: z.number().describe('For all raters together, with checks and repeats.'),
    timeMeasured: z.boolean(),
    pilot: z.object({ id: z.string(), name: z.string(), simulated: z.boolean() }).nullable(),
    pilots: z
      .array(z.object({ id: z.string(), name: z.string() }))
      .describe('Launched studies of the project that could serve as the pilot.'),
  })
  .meta({ id: 'Plan' })
export type Plan = z.output<typeof planSchema>

/** Variances as shares of the squared range of the scale; docs/statistics.md says where they come from. */
const ASSUMED: Spread = { outputs: 0.015, noise: 0.03 }
/** Fewer say less about the spread than the assumption does. */
const LEAST_PILOT_SOURCES = 5

/** The smallest difference between systems that a study can detect, and the rating time that it costs. */
export async function planStudy(actor: Actor, input: z.input<typeof planStudyInput>): Promise<Plan> {
  const { projectId, studyId, pilotId = studyId } = parseInput(planStudyInput, input)
  const study = await openStudy(actor, { projectId, studyId }, 'viewer')
  const pilot = await openStudy(actor, { projectId, studyId: pilotId }, 'viewer')
  const resultsOf = async ({ id, status }: Study) =>
    status === 'draft' ? undefined : getResults(actor, { projectId, studyId: id, resamples: 0, correlate: false })
  const own = await resultsOf(study)
  const launched = own?.about.study
  const { sources, systems, seconds } = launched
    ? { sources: launched.sources, systems: launched.systems.length, seconds: await launchedSeconds(study) }
    : await draftExtent(study)
  const { ratersPerItem, checkEvery, repeatEvery } = study.design
  const size = { sources, systems, ratersPerItem }

  const report = pilotId === studyId ? own : await resultsOf(pilot)
  const pace = report && (await measuredPace(pilot))
  const criteria = study.design.criteria
    .filter((criterion) => criterion.kind === 'scale')
    .map(({ name, label, min, max }) => {
      const rated = report?.criteria
        .filter(isScale)
        .find(({ criterion, sample }) => criterion === name && sample.sources >= LEAST_PILOT_SOURCES)
      // A pilot in which nothing varied would promise that any difference can be found.
      const seen =
        rated?.spread && rated.spread.outputs + rated.spread.noise > 0
          ? { ...rated.spread, range: rated.scale[1] - rated.scale[0] }
          : undefined
      const { outputs, noise, range } = seen ?? { ...ASSUMED, range: 1 }
      const stretch = ((max - min) / range) ** 2
      const spread = { outputs: outputs * stretch, noise: noise * stretch }
      return {
        name,
        label,
        scale: [min, max] as Scale,
        spread,
        measured: Boolean(seen),
        detectable: detectableDifference(spread, size),
      }
    })

  const extraScreens = (checkEvery ? 1 / (checkEvery - 1) : 0) + (repeatEvery ? 1 / (repeatEvery - 1) : 0)
  const used = pace !== undefined || criteria.some(({ measured }) => measured)
  return {
    ...size,
    criteria,
    seconds: seconds * ratersPerItem * (1 + extraScreens) * (pace ?? 1),
    timeMeasured: pace !== undefined,
    pilot: used ? { id: pilot.id, name: pilot.name, simulated: Boolean(report?.simulated) } : null,
    pilots: await db().study.findMany({
      where: { projectId, status: { not: 'draft' } },
      select: { id: true, name: true },
      orderBy: { createdAt: 'desc' },
      take: 100,
    }),
  }
}
