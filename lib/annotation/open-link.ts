import pLimit from 'p-limit'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import type { Spoken } from '@/core/words/translation'
import { db, transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { hashToken } from '../projects/tokens'
import { singleton } from '../singleton'
import { placesField } from '../studies/recruitment-fields'
import { openStudy, placesOf, studyInput, studyOf, type Study } from '../studies/open-study'
import { enrol } from './enrol'
import { pathOf } from './last-page'
import { barrier } from './next-step'
import { linkAddress, newLink, tokenOf } from './rater-link'
import { openVisit, type Visit } from './visit'

export const setOpenLinkInput = studyInput.extend({
  enabled: z.boolean().describe('A closed link keeps its address, and lets those who have a place finish.'),
  renew: z.boolean().optional().describe('Makes another address. The old one stops working for everybody.'),
  places: placesField.nullable().optional().describe('Replaces the design’s number of places. Null goes back to it.'),
})

export const openLinkReply = z.object({
  link: z.string().nullable().describe('The address, while the link is open.'),
  address: z
    .string()
    .nullable()
    .describe('The same, even while it is closed. Null if it was made under another secret.'),
  state: z.enum(['none', 'open', 'closed']),
  places: z.int().nullable().describe('Null if people are let in as long as there is work for them.'),
})

export async function getOpenLink(
  actor: Actor,
  input: z.input<typeof studyInput>,
): Promise<z.output<typeof openLinkReply>> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'researcher')
  const address = linkAddress('rate/join', study.openLinkNonce, study.openLinkHash)
  const state = !study.openLinkHash ? 'none' : study.openLinkClosed ? 'closed' : 'open'
  return { link: state === 'open' ? address : null, address, state, places: placesOf(study) }
}

/** Opens or closes the one link for a crowd. Those who have joined keep their place either way. */
export async function setOpenLink(
  actor: Actor,
  input: z.input<typeof setOpenLinkInput>,
): Promise<z.output<typeof openLinkReply>> {
  const { enabled, renew, places, ...key } = parseInput(setOpenLinkInput, input)
  const { id, name } = await openStudy(actor, key, 'researcher')
  await transaction(async (tx) => {
    const [study] = await tx.$queryRaw<Pick<Study, 'openLinkNonce' | 'openLinkHash' | 'openLinkClosed' | 'places'>[]>`
      SELECT "openLinkNonce", "openLinkHash", "openLinkClosed", places FROM "Study" WHERE id = ${id} FOR NO KEY UPDATE`
    // Whoever only asks for an open link needs its address. One from another secret works, but cannot be shown.
    const unknown = !linkAddress('rate/join', study.openLinkNonce, study.openLinkHash)
    const wanted = enabled && unknown && (!study.openLinkHash || (!study.openLinkClosed && places === undefined))
    const link = renew || wanted ? newLink() : undefined
    const openLinkClosed = !enabled && Boolean(link ?? study.openLinkHash)
    await tx.study.update({
      where: { id },
      data: { openLinkNonce: link?.linkNonce, openLinkHash: link?.linkHash, openLinkClosed, places },
    })
    const audit = (action: string, detail = name) =>
      recordAudit(tx, actor, { projectId: key.projectId, action: `open-link.${action}`, detail })
    if (link) await audit('created')
    else if (openLinkClosed !== study.openLinkClosed) await audit(enabled ? 'reopened' : 'closed')
    if (places !== undefined && places !== study.places) await audit('places', `${places ?? 'As designed'} in ${name}`)
  })
  return getOpenLink(actor, key)
}

async function studyOfOpenLink(token: string): Promise<Study> {
  const study = await db().study.findUnique({ where: { openLinkHash: hashToken(token) } })
  if (!study) throw new ParaPanelError('unauthenticated', 'This link is not valid, or is no longer.')
  return studyOf(study)
}

export async function describeOpenLink(
  token: string,
): Promise<Spoken & { title: string; participantParameter: string }> {
  const { title, language, translation, recruitment } = (await studyOfOpenLink(token)).design
  return { title, language, translation, participantParameter: recruitment.participantParameter }
}

export const joinStudyInput = z.object({
  // Were a service's placeholder taken for an id, everyone who came with it would be one rater.
  participant: requiredText(200).refine((id) => !/[{}]/.test(id), 'This is a placeholder, not a participant id.'),
  assignmentId: z
    .string()
    .max(64)
    .regex(/^\w+$/, 'This is not an id of MTurk’s.')
    .optional()
    .describe('MTurk’s id for this work.'),
})

export const joinStudyReply = z.object({ token: z.string() })

/** A crowd arrives all at once. Its joins wait here, so that they do not take the connections of those who rate. */
const joining = singleton('joining', () => pLimit(2))

/** Turns the open link and a participant's id into their personal link's token: the same one on every return. */
export const joinStudy = (
  token: string,
  input: z.input<typeof joinStudyInput>,
): Promise<z.output<typeof joinStudyReply>> =>
  joining(async () => join(await studyOfOpenLink(token), parseInput(joinStudyInput, input)))

/** Someone who was sent away with no code has handed nothing in, so they may ask again whether there is a place. */
function mayAskAgain({ ending, screensDone, design }: Visit): boolean {
  const sentAway = ending !== null && ['full', 'link-closed', 'study-closed', 'declined'].includes(ending)
  return sentAway && screensDone === 0 && !pathOf(design, 'turned-away')
}

function join(
  study: Study,
  { participant, assignmentId }: z.output<typeof joinStudyInput>,
): Promise<z.output<typeof joinStudyReply>> {
  return transaction(async (tx) => {
    // Participant ids and names are kept apart, so that nobody reaches a colleague's link by typing their name.
    const person = { identity: `participant:${participant}`, label: participant }
    const [{ id, linkNonce, linkHash }] = await enrol(tx, study, [person], true)
    if (!linkHash) throw new ParaPanelError('forbidden', 'Your link to this study has been revoked.')
    const personal = tokenOf(linkNonce)
    if (hashToken(personal) !== linkHash)
      await tx.participation.update({ where: { id }, data: { linkHash: hashToken(personal) } })
    let visit = await openVisit(tx, personal)
    // The first id stands, since whoever knows a participant's id could otherwise have their pay sent elsewhere.
    if (assignmentId && assignmentId !== 'ASSIGNMENT_ID_NOT_AVAILABLE')
      await tx.participation.updateMany({
        where: { id, mturkAssignment: null },
        data: { mturkAssignment: assignmentId },
      })
    if (mayAskAgain(visit)) {
      const afresh = { ending: null, seenAt: null }
      await tx.participation.update({ where: { id }, data: { ...afresh, finishedAt: null, arrivedAt: null } })
      visit = { ...visit, ...afresh }
    }
    await barrier(tx, visit)
    return { token: personal }
  })
}
