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
import { countRemaining } from './find-screens'
import { linkAddress } from './rater-link'
import { agreementWithOthers } from './agreement-with-others'
import { conductOf, conductSchema } from './rater-quality'
import { studyRaters, studyRaterSchema } from './study-raters'

const raterStateSchema = z.enum(['invited', 'rating', 'finished', 'not-qualified', 'revoked', 'excluded'])
export type RaterState = z.output<typeof raterStateSchema>

const concernSchema = z.enum(['failed-checks', 'straight-line', 'fast', 'disagrees'])
export type Concern = z.output<typeof concernSchema>

export const raterRowSchema = studyRaterSchema
  .extend(conductSchema.shape)
  .extend({
    state: raterStateSchema,
    viaOpenLink: z.boolean(),
    screensDone: z.int(),
    agreement: z.number().nullable(),
    concerns: z.array(concernSchema).describe('Reasons to look closer. Nobody is ever excluded automatically.'),
    link: z.string().nullable().describe('This, the label and the questionnaire are withheld from viewers.'),
    questionnaire: z.array(z.string()).nullable(),
  })
  .meta({ id: 'Rater' })
export type RaterRow = z.output<typeof raterRowSchema>

async function stateOf(rater: Participation, quota: number | null): Promise<RaterState> {
  if (rater.excludedAt) return 'excluded'
  if (rater.qualified === false) return 'not-qualified'
  if (rater.finishedAt || rater.screensDone >= (quota ?? Infinity)) return 'finished'
  if (!rater.linkHash) return 'revoked'
  if (!rater.startedAt) return 'invited'
  return (await countRemaining(db(), { ...rater, participationId: rater.id }, 1)) > 0 ? 'rating' : 'finished'
}

const ENOUGH_RATINGS = 20

function concernsOf(row: Omit<RaterRow, 'concerns'>, usualSeconds: number): Concern[] {
  const enough = row.ratings >= ENOUGH_RATINGS
  const found: Record<Concern, boolean> = {
    'failed-checks': row.failedChecks > 0 && row.failedChecks >= row.checks / 3,
    'straight-line': enough && (row.sameAnswer ?? 0) >= 0.9,
    fast: enough && (row.medianSeconds ?? Infinity) < usualSeconds / 3,
    disagrees: enough && (row.agreement ?? 1) < 0.1,
  }
  return (Object.keys(found) as Concern[]).filter((concern) => found[concern])
}

export const listRatersInput = studyInput.extend(pageFields)

/** The rater table. */
export async function listRaters(actor: Actor, input: z.input<typeof listRatersInput>): Promise<Page<RaterRow>> {
  const { offset, limit, ...key } = parseInput(listRatersInput, input)
  const study = await openStudy(actor, key, 'viewer')
  const role = await requireRole(actor, key.projectId, 'viewer')
  const all = await studyRaters(study)
  const shown = all.slice(offset, offset + limit)
  const stored = await db().participation.findMany({ where: { id: { in: shown.map(({ id }) => id) } } })
  const agreements = await agreementWithOthers(study)
  const rows = []
  for (const rater of shown) {
    const own = stored.find(({ id }) => id === rater.id)
    if (!own) continue
    rows.push({
      ...rater,
      ...(await conductOf(own, study)),
      state: await stateOf(own, study.design.quota),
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
