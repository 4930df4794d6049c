import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { emailField, passwordField, requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, transaction, type Prisma } from '../db/client'
import type { Actor } from './actor'
import { joinProject } from './join-project'
import { hashPassword } from './passwords'
import { recordAudit } from './record-audit'
import type { Role } from './roles'
import { clearThrottle } from './throttle'
import { hashToken } from './tokens'

const gone = (): ParaPanelError => new ParaPanelError('not-found', 'This link has been used, or has expired.')

async function findTicket(token: string): Promise<Prisma.TicketGetPayload<{ include: { project: true } }>> {
  const where = { tokenHash: hashToken(token), expiresAt: { gt: new Date() } }
  const ticket = await db().ticket.findUnique({ where, include: { project: true } })
  if (!ticket) throw gone()
  return ticket
}

export interface TicketView {
  kind: 'setup' | 'invitation' | 'reset'
  email: string | null
  projectName?: string
  role: Role | null
  hasAccount: boolean
}

export async function describeTicket(token: string): Promise<TicketView> {
  const { kind, email, role, project } = await findTicket(token)
  const hasAccount = email !== null && (await db().user.count({ where: { email } })) > 0
  return { kind, email, role, projectName: project?.name, hasAccount }
}

export const redeemTicketInput = z.object({
  token: z.string(),
  password: passwordField,
  name: requiredText(120).optional(),
  email: emailField.optional().describe('For the first account only. Other links name the address themselves.'),
})

export const redeemTicketReply = z.object({ email: z.string() })

/** Creates the account that a link is for, or sets its new password. */
export async function redeemTicket(
  input: z.input<typeof redeemTicketInput>,
): Promise<z.output<typeof redeemTicketReply>> {
  const { token, password, name, ...given } = parseInput(redeemTicketInput, input)
  const ticket = await findTicket(token)
  const email = parseInput(z.object({ email: emailField }), { email: ticket.email ?? given.email }).email
  const passwordHash = await hashPassword(password)
  await transaction(async (tx) => {
    if ((await tx.ticket.deleteMany({ where: { id: ticket.id } })).count === 0) throw gone()
    if (ticket.kind === 'reset') {
      const user = await tx.user.update({
        where: { email },
        data: { passwordHash, sessionVersion: { increment: 1 }, apiTokens: { deleteMany: {} } },
      })
      return recordAudit(tx, user, { action: 'password.reset', detail: 'Set a new password with a reset link' })
    }
    // Otherwise whoever writes an invitation could take over the account that it names.
    if (await tx.user.findUnique({ where: { email } })) {
      throw new ParaPanelError('conflict', 'This address has an account. Sign in, then open the link again.')
    }
    const user = await tx.user.create({
      data: { email, name: name ?? email, passwordHash, isAdmin: ticket.kind === 'setup' },
    })
    await recordAudit(tx, user, {
      action: 'account.created',
      detail: user.isAdmin ? 'As administrator' : 'By invitation',
    })
    await joinProject(tx, user, ticket)
  })
  await clearThrottle(`account ${email}`)
  return { email }
}

export const acceptInvitationInput = z.object({ token: z.string() })

export const acceptInvitationReply = z.object({ id: z.string().nullable() })

/** Joins a project with the account that one already has. */
export async function acceptInvitation(
  actor: Actor,
  input: z.input<typeof acceptInvitationInput>,
): Promise<z.output<typeof acceptInvitationReply>> {
  const ticket = await findTicket(parseInput(acceptInvitationInput, input).token)
  if (ticket.kind !== 'invitation') throw gone()
  if (ticket.email !== actor.email) throw new ParaPanelError('forbidden', `This invitation is for ${ticket.email}.`)
  await transaction((tx) => joinProject(tx, actor, ticket))
  return { id: ticket.projectId }
}
