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
import { openStudy, studyInput, studyOf, type Study } from '../studies/open-study'
import { enrol } from './enrol'
import { linkAddress, newLink, tokenOf } from './rater-link'

export const setOpenLinkInput = studyInput.extend({ enabled: z.boolean() })

export const openLinkReply = z.object({ link: z.string().nullable() })

export async function getOpenLink(
  actor: Actor,
  input: z.input<typeof studyInput>,
): Promise<z.output<typeof openLinkReply>> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'researcher')
  return { link: linkAddress('rate/join', study.openLinkNonce, study.openLinkHash) }
}

/** Switches the one link for a crowd on or off. Those who have joined keep their place either way. */
export async function setOpenLink(
  actor: Actor,
  input: z.input<typeof setOpenLinkInput>,
): Promise<z.output<typeof openLinkReply>> {
  const { enabled, ...key } = parseInput(setOpenLinkInput, input)
  const study = await openStudy(actor, key, 'researcher')
  if (enabled !== Boolean(linkAddress('rate/join', study.openLinkNonce, study.openLinkHash)) || !enabled) {
    const link = enabled ? newLink() : undefined
    await transaction(async (tx) => {
      await tx.study.update({
        where: { id: study.id },
        data: { openLinkNonce: link?.linkNonce ?? null, openLinkHash: link?.linkHash ?? null },
      })
      await recordAudit(tx, actor, {
        projectId: key.projectId,
        action: `open-link.${enabled ? 'created' : 'revoked'}`,
        detail: study.name,
      })
    })
  }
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
})

export const joinStudyReply = z.object({ token: z.string() })

/** A crowd arrives all at once. Its joins wait here, so that they do not take the connections of those who rate. */
const joining = singleton('joining', () => pLimit(2))

/** Turns the open link and a participant's id into their personal link's token: the same one on every return. */
export const joinStudy = (
  token: string,
  input: z.input<typeof joinStudyInput>,
): Promise<z.output<typeof joinStudyReply>> =>
  joining(async () => join(await studyOfOpenLink(token), parseInput(joinStudyInput, input).participant))

function join(study: Study, participant: string): Promise<z.output<typeof joinStudyReply>> {
  return transaction(async (tx) => {
    // Participant ids and names are kept apart, so that nobody reaches a colleague's link by typing their name.
    const person = { identity: `participant:${participant}`, label: participant }
    const [{ id, linkNonce, linkHash }] = await enrol(tx, study, [person], true)
    if (!linkHash) throw new ParaPanelError('forbidden', 'Your link to this study has been revoked.')
    const personal = tokenOf(linkNonce)
    if (hashToken(personal) !== linkHash)
      await tx.participation.update({ where: { id }, data: { linkHash: hashToken(personal) } })
    return { token: personal }
  })
}
