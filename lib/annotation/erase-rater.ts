import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { nameField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { isFreeText } from '@/core/questions/question'
import { Prisma, type Tx } from '../db/client'
import type { Actor } from '../projects/actor'
import { unnamer } from '../projects/identities'
import { recordAudit } from '../projects/record-audit'
import { readDesign } from '../studies/design'
import { changeRater, raterInput, type LockedRater } from './change-rater'
import { ANSWERS_AT_ONCE, releaseRater, releaseSome, WITHDRAWAL } from './release-rater'
import { studyRaters } from './study-raters'
import { unnameDecisions } from './unname-decisions'
import { parseRaterInput, withVisit } from './visit'

export const removeRaterDataInput = raterInput.extend({ confirm: nameField.trim().describe('The rater’s pseudonym.') })

function checkConfirmed(confirm: string, { pseudonym }: LockedRater): void {
  if (confirm !== pseudonym) throw new ParaPanelError('invalid', `Type ${pseudonym} to confirm. Nothing was removed.`)
}

/** Reasons for exclusions stay in the reports. Once a name is gone, nothing could find it in them any more. */
async function unnameReasons(tx: Tx, raterId: string): Promise<void> {
  const { projectId, pseudonym, label } = await tx.rater.findUniqueOrThrow({ where: { id: raterId } })
  const unname = unnamer({ [pseudonym]: label ?? '' })
  const excluded = { study: { projectId }, exclusionReason: { not: null } }
  for (const { id, exclusionReason } of await tx.participation.findMany({ where: excluded })) {
    const reason = unname(exclusionReason ?? '')
    if (reason !== exclusionReason) await tx.participation.update({ where: { id }, data: { exclusionReason: reason } })
  }
  for (const { id, detail } of await tx.auditEntry.findMany({ where: { projectId, action: 'rater.excluded' } })) {
    if (unname(detail) !== detail) await tx.auditEntry.update({ where: { id }, data: { detail: unname(detail) } })
  }
  await unnameDecisions(tx, projectId, unname)
}

/** A free answer can say who wrote it, as a comment can. A correction is an edit of the output, and stays. */
async function eraseFreeAnswers(tx: Tx, raterId: string): Promise<void> {
  const select = { id: true, study: { select: { design: true } } }
  for (const { id, study } of await tx.participation.findMany({ where: { raterId }, select })) {
    const free = readDesign(study.design).criteria.filter(isFreeText)
    if (free.length === 0) continue
    const criterion = { in: free.map(({ name }) => name) }
    await tx.rating.deleteMany({ where: { assignment: { participationId: id }, criterion } })
    // This tells cached results that they are stale.
    await tx.participation.update({ where: { id }, data: { submissions: { increment: 1 } } })
  }
}

/** Removes all that could identify the person, in every study of the project. Their ratings stay, under the pseudonym. */
export async function eraseRater(actor: Actor, input: z.input<typeof removeRaterDataInput>): Promise<void> {
  const { confirm, ...key } = parseInput(removeRaterDataInput, input)
  await changeRater(actor, key, { action: 'rater.erased' }, async (tx, rater) => {
    checkConfirmed(confirm, rater)
    const { raterId } = rater
    // Reports go on flagging a member, whom only the name gave away.
    const known = await studyRaters({ id: key.studyId, projectId: key.projectId }, tx)
    const { isMember } = known.find(({ id }) => id === rater.participationId) ?? {}
    await unnameReasons(tx, raterId)
    await tx.participation.updateMany({
      where: { raterId },
      data: { questionnaire: Prisma.DbNull, linkHash: null, mturkAssignment: null },
    })
    await tx.rater.update({ where: { id: raterId }, data: { label: null, identity: null, isMember } })
    await tx.adjudicator.updateMany({ where: { raterId }, data: { name: null, linkHash: null } })
    await tx.submission.updateMany({
      where: {
        assignment: { participation: { raterId } },
        OR: [{ comment: { not: null } }, { skipReason: { not: null } }],
      },
      data: { comment: null, skipReason: null },
    })
    await eraseFreeAnswers(tx, raterId)
  })
}

/**
 * All that stays is a hash of who they are and which texts they have seen, for the rule of the hidden source.
 * If they gave many answers, `releaseRater` deletes the rest after this transaction.
 */
async function removeParticipation(tx: Tx, { participationId, raterId }: LockedRater): Promise<void> {
  await unnameReasons(tx, raterId)
  const exclusion = { excludedAt: new Date(), excludedBy: WITHDRAWAL, exclusionReason: 'Consent was withdrawn.' }
  const data = { ...exclusion, linkHash: null, questionnaire: Prisma.DbNull }
  const { studyId } = await tx.participation.update({ where: { id: participationId }, data })
  await tx.study.update({ where: { id: studyId }, data: { withdrawn: { push: raterId } } })
  await releaseSome(tx, participationId, ANSWERS_AT_ONCE)
}

/** For consent withdrawn by word to a researcher: deletes everything that the rater gave to this study. */
export async function deleteRater(actor: Actor, input: z.input<typeof removeRaterDataInput>): Promise<void> {
  const { confirm, ...key } = parseInput(removeRaterDataInput, input)
  await changeRater(actor, key, { action: 'consent.withdrawn' }, async (tx, rater) => {
    checkConfirmed(confirm, rater)
    await removeParticipation(tx, rater)
  })
  await releaseRater(key.participationId)
}

export const withdrawConsentInput = z.object({ confirm: z.literal(true) })

/** The same, by the rater. */
export async function withdrawConsent(token: string, input: z.input<typeof withdrawConsentInput>): Promise<void> {
  await parseRaterInput(token, withdrawConsentInput, input)
  const participationId = await withVisit(token, async (tx, visit) => {
    await removeParticipation(tx, visit)
    const detail = `${visit.pseudonym} in ${visit.design.name}`
    await recordAudit(tx, `rater ${visit.pseudonym}`, {
      projectId: visit.projectId,
      action: 'consent.withdrawn',
      detail,
    })
    return visit.participationId
  })
  await releaseRater(participationId)
}
