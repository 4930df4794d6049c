import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { datasetMetrics } from '../corpora/dataset-metrics'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { designFields } from '../studies/design-fields'
import { earlierStudies } from '../studies/earlier-studies'
import { datasetOf, launched, openStudy, studyInput, type Study } from '../studies/open-study'
import { MOST_ASSISTING } from '../studies/saving-fields'
import { getResults } from './get-results'
import { LEAST_PILOT_SOURCES, planBasisSchema, plannedCriteria, type PlanBasis } from './plan-basis'
import { goalFields, optionOf, optionSchema, proposeDesign, withOption, type Goal } from './propose-design'
import { draftExtent, launchedSeconds, measuredPace } from './rating-time'

export const planStudyInput = studyInput.extend({
  pilotId: idField
    .optional()
    .describe(
      'A launched study whose ratings and times to go by. By default this study, or the one that it follows until it has ratings of its own.',
    ),
  ...goalFields,
})

export const planSchema = planBasisSchema
  .extend({
    sources: z.int(),
    ratersPerItem: z.int(),
    share: optionSchema.shape.share,
    assist: z.array(z.string()).describe('The scores that the design names.'),
    criteria: z.array(
      planBasisSchema.shape.criteria.element.extend({
        detectable: z.number().nullable().describe('In points of the scale. Null with fewer than two sources.'),
      }),
    ),
    seconds: z.number().describe('For all raters together, with checks and repeats.'),
    timeMeasured: z.boolean(),
    pilot: z.object({ id: z.string(), name: z.string(), simulated: z.boolean() }).nullable(),
    pilots: z
      .array(z.object({ id: z.string(), name: z.string() }))
      .describe('Launched studies of the project that could serve as the pilot.'),
    proposal: z
      .object({
        proposed: optionSchema,
        papers: optionSchema.describe('Three raters on every text, for the same budget or difference.'),
        note: z.string().nullable(),
        design: designFields.describe('The draft’s design with the proposal in it, ready to be saved.'),
      })
      .optional()
      .describe('For a draft, if a budget or a difference was given.'),
  })
  .meta({ id: 'Plan' })
export type Plan = z.output<typeof planSchema>

async function scoresFor(study: Study): Promise<string[]> {
  if (study.design.assist?.length || study.status !== 'draft') return study.design.assist ?? []
  return (await datasetMetrics(datasetOf(study))).slice(0, MOST_ASSISTING).map(({ name }) => name)
}

function proposalFor({ status, design }: Study, basis: PlanBasis, goal: Goal): Plan['proposal'] {
  if (Object.values(goal).every((value) => value === undefined)) return undefined
  if (status !== 'draft') throw launched()
  const proposal = proposeDesign(basis, goal)
  if ('message' in proposal) throw new ParaPanelError('invalid', proposal.message, [proposal])
  return { ...proposal, design: withOption(design, proposal.proposed) }
}

/** The smallest difference between systems that a study can detect, what it costs, and a design for a budget. */
export async function planStudy(actor: Actor, input: z.input<typeof planStudyInput>): Promise<Plan> {
  const { projectId, studyId, pilotId: named, ...goal } = parseInput(planStudyInput, input)
  const study = await openStudy(actor, { projectId, studyId }, 'viewer')
  const resultsOf = async ({ id, status }: Study, assist?: string[]) =>
    status === 'draft'
      ? undefined
      : getResults(actor, { projectId, studyId: id, resamples: 0, correlate: false, assist })
  const own = await resultsOf(study)
  const [earlier] = (own?.sample.sources ?? 0) < LEAST_PILOT_SOURCES ? await earlierStudies(study) : []
  const pilotId = named ?? earlier?.id ?? studyId
  const pilot = await openStudy(actor, { projectId, studyId: pilotId }, 'viewer')
  const running = own?.about.study
  const { sources, systems, seconds, ratings, available } = running
    ? {
        sources: running.sources,
        systems: running.systems.length,
        seconds: await launchedSeconds(study),
        ratings: running.sources * running.systems.length * study.design.criteria.length,
        available: own.assistance?.pool.sources ?? running.sources,
      }
    : await draftExtent(study)

  const scores = await scoresFor(study)
  let report = pilotId === studyId ? own : await resultsOf(pilot)
  if (report && pilotId !== studyId) {
    const { metrics } = report
    report = await resultsOf(
      pilot,
      scores.filter((score) => metrics.some(({ name, n }) => name === score && n > 0)),
    )
  }
  const pace = report && (await measuredPace(pilot))
  const { ratersPerItem, checkEvery, repeatEvery, lean, assist = [] } = study.design
  const extraScreens = (checkEvery ? 1 / (checkEvery - 1) : 0) + (repeatEvery ? 1 / (repeatEvery - 1) : 0)
  const basis: PlanBasis = {
    systems,
    available,
    scores,
    perPass: {
      ratings: ratings / (sources || 1),
      seconds: (seconds * (1 + extraScreens) * (pace ?? 1)) / (sources || 1),
    },
    criteria: plannedCriteria(study.design.criteria, report),
  }
  const size = { sources, ratersPerItem, share: lean?.share ?? 1, assist }
  const present = optionOf(basis, size)
  const used = pace !== undefined || basis.criteria.some(({ measured }) => measured)
  return {
    ...basis,
    ...size,
    criteria: basis.criteria.map((criterion, at) => ({ ...criterion, detectable: present.detectable[at] })),
    seconds: present.seconds,
    timeMeasured: pace !== undefined,
    pilot: used ? { id: pilot.id, name: pilot.name, simulated: Boolean(report?.simulated) } : null,
    pilots: await db().study.findMany({
      where: { projectId, status: { not: 'draft' } },
      select: { id: true, name: true },
      orderBy: { createdAt: 'desc' },
      take: 100,
    }),
    proposal: proposalFor(study, basis, goal),
  }
}
