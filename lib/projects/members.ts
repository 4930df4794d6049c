import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, transaction, type Tx } from '../db/client'
import type { Actor } from './actor'
import { projectInput } from './get-project'
import { recordAudit } from './record-audit'
import { requireRole } from './require-role'
import { roles, type Role } from './roles'

export const teamSchema = z.object({
  members: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      email: z.string(),
      role: z.enum(roles),
      sharesAddress: z
        .boolean()
        .describe('Another account has the same address, so one of them may not be its owner’s.'),
    }),
  ),
  invitations: z.array(
    z.object({
      id: z.string(),
      email: z.string().nullable(),
      role: z.enum(roles).nullable(),
      expiresAt: z.date(),
      issuerId: z.string().nullable().describe('The member who made it, where that is known.'),
    }),
  ),
})
export type Team = z.output<typeof teamSchema>

export async function getTeam(actor: Actor, input: z.input<typeof projectInput>): Promise<Team> {
  const { projectId } = parseInput(projectInput, input)
  await requireRole(actor, projectId, 'viewer')
  const memberships = await db().membership.findMany({
    where: { projectId },
    select: { role: true, user: { select: { id: true, name: true, email: true } } },
    orderBy: [{ role: 'asc' }, { user: { name: 'asc' } }],
  })
  const invitations = await db().ticket.findMany({
    where: { projectId, expiresAt: { gt: new Date() } },
    select: { id: true, email: true, role: true, expiresAt: true, issuerId: true },
    orderBy: { expiresAt: 'asc' },
  })
  const shared = await db().user.groupBy({
    by: ['email'],
    where: { email: { in: memberships.map(({ user }) => user.email) } },
    having: { email: { _count: { gt: 1 } } },
  })
  const members = memberships.map(({ role, user }) => ({
    ...user,
    role,
    sharesAddress: shared.some(({ email }) => email === user.email),
  }))
  return { members, invitations }
}

/** The invitations whose links a member may have seen. For them, these would be a way back in as an owner. */
export const invitationsKnownTo = (userId: string, invitations: Team['invitations']): Team['invitations'] =>
  invitations.filter(({ issuerId }) => issuerId === userId || issuerId === null)

async function revokeInvitationsOf(tx: Tx, actor: Actor, projectId: string, owner: Actor): Promise<void> {
  const open = await tx.ticket.findMany({ where: { projectId, expiresAt: { gt: new Date() } } })
  for (const { id, email } of invitationsKnownTo(owner.id, open)) {
    await tx.ticket.deleteMany({ where: { id } })
    const detail = `${email}, as ${owner.email} may have the link and is no longer an owner`
    await recordAudit(tx, actor, { projectId, action: 'invitation.revoked', detail })
  }
}

/** Sets a member's role, or with null removes them, and returns their address. */
async function setRole(
  tx: Tx,
  actor: Actor,
  key: { projectId: string; userId: string },
  role: Role | null,
): Promise<string> {
  // Two owners who step down at once must not leave the project without one.
  await tx.$queryRaw`SELECT 1 FROM "Project" WHERE id = ${key.projectId} FOR NO KEY UPDATE`
  const where = { projectId_userId: key }
  const member = await tx.membership.findUnique({ where, include: { user: true } })
  if (!member) throw new ParaPanelError('not-found', 'There is no such member.')
  await (role ? tx.membership.update({ where, data: { role } }) : tx.membership.delete({ where }))
  if ((await tx.membership.count({ where: { projectId: key.projectId, role: 'owner' } })) === 0) {
    throw new ParaPanelError('conflict', 'A project needs an owner. Make someone else an owner first.')
  }
  if (!role) {
    // Reports flag raters who are members by their name, which must not stop when they leave.
    const label = { in: [member.user.name, member.user.email], mode: 'insensitive' as const }
    await tx.rater.updateMany({ where: { projectId: key.projectId, label }, data: { isMember: true } })
  }
  if (member.role === 'owner' && role !== 'owner') await revokeInvitationsOf(tx, actor, key.projectId, member.user)
  return member.user.email
}

export const removeMemberInput = z.object({ projectId: idField, userId: idField })
export const changeRoleInput = removeMemberInput.extend({ role: z.enum(roles) })

export async function changeRole(actor: Actor, input: z.input<typeof changeRoleInput>): Promise<void> {
  const { role, ...key } = parseInput(changeRoleInput, input)
  await requireRole(actor, key.projectId, 'owner')
  await transaction(async (tx) => {
    const detail = `${await setRole(tx, actor, key, role)} is now ${role}`
    await recordAudit(tx, actor, { projectId: key.projectId, action: 'member.changed', detail })
  })
}

/** An owner removes anyone; anyone may leave. */
export async function removeMember(actor: Actor, input: z.input<typeof removeMemberInput>): Promise<void> {
  const key = parseInput(removeMemberInput, input)
  await requireRole(actor, key.projectId, key.userId === actor.id ? 'viewer' : 'owner')
  await transaction(async (tx) => {
    const detail = await setRole(tx, actor, key, null)
    await recordAudit(tx, actor, { projectId: key.projectId, action: 'member.removed', detail })
  })
}
