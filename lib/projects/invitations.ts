import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { emailField, idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from './actor'
import { issueTicket } from './issue-ticket'
import { recordAudit } from './record-audit'
import { requireRole } from './require-role'
import { roles } from './roles'

export const inviteMemberInput = z.object({ projectId: idField, email: emailField, role: z.enum(roles) })

export const inviteMemberReply = z.object({ link: z.string() })

/** Returns a link for the owner to pass on: ParaPanel sends no mail. */
export async function inviteMember(
  actor: Actor,
  input: z.input<typeof inviteMemberInput>,
): Promise<z.output<typeof inviteMemberReply>> {
  const { projectId, email, role } = parseInput(inviteMemberInput, input)
  await requireRole(actor, projectId, 'owner')
  return transaction(async (tx) => {
    if (await tx.membership.findFirst({ where: { projectId, user: { email } } })) {
      throw new ParaPanelError('conflict', `${email} is already a member.`)
    }
    await recordAudit(tx, actor, { projectId, action: 'member.invited', detail: `${email} as ${role}` })
    return { link: await issueTicket(tx, { kind: 'invitation', projectId, email, role, issuerId: actor.id }) }
  })
}

export const revokeInvitationInput = z.object({ projectId: idField, invitationId: idField })

export async function revokeInvitation(actor: Actor, input: z.input<typeof revokeInvitationInput>): Promise<void> {
  const { projectId, invitationId } = parseInput(revokeInvitationInput, input)
  await requireRole(actor, projectId, 'owner')
  await transaction(async (tx) => {
    const invitation = await tx.ticket.findFirst({ where: { id: invitationId, projectId } })
    if (!invitation) throw new ParaPanelError('not-found', 'There is no such invitation.')
    await tx.ticket.deleteMany({ where: { id: invitationId } })
    await recordAudit(tx, actor, { projectId, action: 'invitation.revoked', detail: invitation.email ?? '' })
  })
}
