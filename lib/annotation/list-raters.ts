import { median } from 'simple-statistics'
import { z } from 'zod'
import { pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Participation } from '../db/generated/client'
import type { Actor } from '../projects/actor'
import { guardRaters } from '../projects/identities'
import { requireRole } from '../projects/require-role'
import { openStudy, studyInput } from '../studies/open-study'
import { endingSchema, outcomeSchema } from './ending'
import { outcomesOf, type RaterOutcome } from './outcomes'
import { linkAddress } from './rater-link'
import { agreementWithOthers } from './agreement-with-others'
import { conductOf, conductSchema } from './rater-quality'
import { studyRaters, studyRaterSchema } from './study-raters'

const raterStateSchema = z.enum(['invited', 'rating', 'finished', 'not-qualified', 'revoked', 'excluded'])
export type RaterState = z.output<typeof raterStateSchema>

const concernSchema = z.enum(['failed-checks', 'inattentive', 'straight-line', 'fast', 'disagrees'])
export type Concern = z.output<typeof concernSchema>

export const raterRowSchema = studyRaterSchema
  .extend(conductSchema.shape)
  .extend({
    state: raterStateSchema.describe('Whether they can go on. To decide whom to pay, use the outcome.'),
    outcome: outcomeSchema,
    ending: endingSchema.nullable(),
    arrivedAt: z.date().nullable().describe('When they first had a place.'),
    startedAt: z.date().nullable().describe('When they passed the welcome page.'),
    endedAt: z.date().nullable().describe('When they reached their last page, or were last at work.'),
    viaOpenLink: z.boolean(),
    screensDone: z.int(),
    agreement: z.number().nullable(),
    concerns: z.array(concernSchema).describe('Reasons to look closer. Nobody is ever excluded automatically.'),
    link: z.string().nullable().describe('This, the label and the questionnaire are withheld from viewers.'),
    questionnaire: z.array(z.string()).nullable(),
  })
  .meta({ id: 'Rater' })
export type RaterRow = z.output<typeof raterRowSchema>

function stateOf(rater: Participation, { ending }: RaterOutcome): RaterState {
  if (rater.excludedAt) return 'excluded'
  if (ending === 'failed-practice') return 'not-qualified'
  if (!rater.linkHash && !rater.ending && ending !== 'completed') return 'revoked'
  if (ending) return 'finished'
  return rater.startedAt ? 'rating' : 'invited'
}

const ENOUGH_RATINGS = 20

function concernsOf(row: Omit<RaterRow, 'concerns'>, usualSeconds: number): Concern[] {
  const enough = row.ratings >= ENOUGH_RATINGS
  const found: Record<Concern, boolean> = {
    'failed-checks': row.failedChecks > 0 && row.failedChecks >= row.checks / 3,
    // Prolific asks for two, unless a study takes under five minutes.
    inattentive: row.failedAttentionChecks >= 2,
    'straight-line': enough && (row.sameAnswer ?? 0) >= 0.9,
    fast: enough && (row.medianSeconds ?? Infinity) < usualSeconds / 3,
    disagrees: enough && (row.agreement ?? 1) < 0.1,
  }
  return (Object.keys(found) as Concern[]).filter((concern) => found[concern])
}

export const listRatersInput = studyInput.extend({ ...pageFields, outcome: outcomeSchema.optional() })

/** The rater table. */
export async function listRaters(actor: Actor, input: z.input<typeof listRatersInput>): Promise<Page<RaterRow>> {
  const { offset, limit, outcome, ...key } = parseInput(listRatersInput, input)
  const study = await openStudy(actor, key, 'viewer')
  const role = await requireRole(actor, key.projectId, 'viewer')
  const everyone = await studyRaters(study)
  const onPage = (raters: typeof everyone) => raters.slice(offset, offset + limit)
  const outcomes = await outcomesOf(study, outcome ? undefined : onPage(everyone).map(({ id }) => id))
  const all = outcome ? everyone.filter(({ id }) => outcomes.get(id)?.outcome === outcome) : everyone
  const shown = onPage(all)
  const stored = await db().participation.findMany({ where: { id: { in: shown.map(({ id }) => id) } } })
  const agreements = await agreementWithOthers(study)
  const rows = []
  for (const rater of shown) {
    const own = stored.find(({ id }) => id === rater.id)
    const result = outcomes.get(rater.id)
    if (!own || !result) continue
    rows.push({
      ...rater,
      ...(await conductOf(own, study)),
      ...result,
      state: stateOf(own, result),
      viaOpenLink: own.viaOpenLink,
      screensDone: own.screensDone,
      agreement: agreements.get(rater.pseudonym) ?? null,
      link: linkAddress('rate', own.linkNonce, own.linkHash),
      questionnaire: own.questionnaire as string[] | null,
    })
  }
  const times = rows.flatMap(({ medianSeconds }) => medianSeconds ?? [])
  const items = rows.map((row) => ({ ...row, concerns: concernsOf(row, times.length > 0 ? median(times) : 0) }))
  return { items: await guardRaters(role, key.projectId, items), total: all.length, offset, limit }
}
