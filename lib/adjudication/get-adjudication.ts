import { z } from 'zod'
import { wholeNumber } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { guarded } from '../projects/identities'
import { recordAudit } from '../projects/record-audit'
import { requireRole } from '../projects/require-role'
import { openStudy, studyInput } from '../studies/open-study'
import { linkOf } from './adjudicators'
import { countStandings, ratingsChanged, standings } from './labels'
import { surveyLabels } from './read-labels'
import { pseudonymOf, roleOf } from './sitting'
import { studyAdjudicators } from './study-adjudicators'

const thresholdField = wholeNumber(0, 100).describe(
  'A question is disputed from this disagreement on, in percent. At 0, any difference counts.',
)

const countsSchema = z.record(z.enum(standings), z.int())

export const adjudicationSchema = z
  .object({
    threshold: thresholdField,
    counts: countsSchema.describe('Of the labels. `disputed` and `waiting` are those that are still open.'),
    criteria: z.array(z.object({ name: z.string(), label: z.string(), counts: countsSchema })),
    spread: z.array(z.int()).describe('Fully rated questions with differing answers, by disagreement in steps of 5%.'),
    ratingsChanged: z.int().describe('Decisions whose ratings have changed since.'),
    adjudicators: z.array(
      z.object({
        id: z.string(),
        pseudonym: z.string(),
        role: z.enum(['researcher', 'expert']),
        name: z.string().nullable().describe('Null for a viewer, and once it is erased.'),
        link: z.string().nullable().describe('An expert’s, and not for viewers.'),
        withdrawn: z.boolean(),
        alsoRated: z.boolean(),
        decisions: z.int().describe('Those in force.'),
      }),
    ),
  })
  .meta({ id: 'Adjudication' })
export type Adjudication = z.output<typeof adjudicationSchema>

/** How far a study's labels are settled, and by whom. */
export async function getAdjudication(actor: Actor, input: z.input<typeof studyInput>): Promise<Adjudication> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
  const role = await requireRole(actor, study.projectId, 'viewer')
  const { labels } = await surveyLabels(study)
  const spread = Array<number>(21).fill(0)
  for (const { question } of labels) {
    if (question.screen.complete && question.raters > 1 && !question.unanimous)
      spread[Math.floor(question.disagreement / 5)]++
  }
  const decided = labels.filter(({ decision }) => decision)
  return {
    threshold: study.disputeThreshold,
    counts: countStandings(labels),
    criteria: study.design.criteria.flatMap(({ name, label }) => {
      const own = labels.filter(({ question }) => question.criterion.name === name)
      return own.length > 0 ? [{ name, label, counts: countStandings(own) }] : []
    }),
    spread,
    ratingsChanged: decided.filter(ratingsChanged).length,
    adjudicators: (await studyAdjudicators(study.id)).map((each) => ({
      id: each.id,
      pseudonym: pseudonymOf(each),
      role: roleOf(each),
      name: guarded(role, each.name, null),
      // With a colleague's link, one could decide in their name.
      link: guarded(role, each.userId === null ? linkOf(each) : null, null),
      withdrawn: each.linkHash === null,
      alsoRated: each.alsoRated,
      decisions: decided.filter(({ decision }) => decision?.adjudicatorId === each.id).length,
    })),
  }
}

export const setThresholdInput = studyInput.extend({ threshold: thresholdField })

/** Decisions stand whatever the threshold. It only says which other questions count as agreed. */
export async function setThreshold(actor: Actor, input: z.input<typeof setThresholdInput>): Promise<void> {
  const { threshold, ...key } = parseInput(setThresholdInput, input)
  const study = await openStudy(actor, key, 'researcher')
  if (threshold === study.disputeThreshold) return
  await transaction(async (tx) => {
    await tx.study.update({ where: { id: study.id }, data: { disputeThreshold: threshold } })
    const detail = `${study.disputeThreshold}% to ${threshold}% in ${study.name}`
    await recordAudit(tx, actor, { projectId: study.projectId, action: 'dispute-threshold.changed', detail })
  })
}
