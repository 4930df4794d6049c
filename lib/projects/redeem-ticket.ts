import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { emailField, idField, passwordField, requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, transaction, type Prisma } from '../db/client'
import type { User } from '../db/generated/client'
import type { Actor } from './actor'
import { accountsAt, hashBeside, isConfirmed, lockAccountsAt } from './addresses'
import { joinProject } from './join-project'
import { recordAudit } from './record-audit'
import type { Role } from './roles'
import { clearThrottle } from './throttle'
import { hashToken } from './tokens'

const gone = (): ParaPanelError => new ParaPanelError('not-found', 'This link has been used, or has expired.')

const include = { project: true, user: true, issuer: true } as const

async function findTicket(token: string): Promise<Prisma.TicketGetPayload<{ include: typeof include }>> {
  const where = { tokenHash: hashToken(token), expiresAt: { gt: new Date() } }
  const ticket = await db().ticket.findUnique({ where, include })
  if (!ticket) throw gone()
  return ticket
}

export interface TicketView {
  kind: 'setup' | 'invitation' | 'reset'
  email: string | null
  projectName?: string
  role: Role | null
  /** The name of the account that a reset link is for, or of whoever wrote an invitation. */
  person?: string
  hasAccount: boolean
  /** The address is known to belong to an account, so there can be no second one. */
  confirmed: boolean
}

export async function describeTicket(token: string): Promise<TicketView> {
  const { kind, email, role, project, user, issuer } = await findTicket(token)
  const accounts = email === null ? [] : await accountsAt(email)
  const known = { hasAccount: accounts.length > 0, confirmed: accounts.some(isConfirmed) }
  return { kind, email, role, projectName: project?.name, person: (user ?? issuer)?.name, ...known }
}

export const redeemTicketInput = z.object({
  token: idField,
  password: passwordField,
  name: requiredText(120).optional(),
  email: emailField.optional().describe('For the first account only. Other links name the address themselves.'),
  separate: z
    .boolean()
    .default(false)
    .describe('Makes a new account from an invitation although the address has one, which is someone else’s.'),
})

export const redeemTicketReply = z.object({ email: z.string() })

/** An invitation never changes an account that exists, or whoever writes one could take that account over. */
function requireRoomBeside(others: User[], separate: boolean): void {
  if (others.length > 0 && (!separate || others.some(isConfirmed))) {
    throw new ParaPanelError('conflict', 'This address has an account. Sign in, then open the link again.')
  }
}

/** Creates the account that a link is for, or sets its new password. */
export async function redeemTicket(
  input: z.input<typeof redeemTicketInput>,
): Promise<z.output<typeof redeemTicketReply>> {
  const { token, password, name, separate, ...given } = parseInput(redeemTicketInput, input)
  const ticket = await findTicket(token)
  const email = parseInput(z.object({ email: emailField }), { email: ticket.email ?? given.email }).email
  const others = (await accountsAt(email)).filter(({ id }) => id !== ticket.userId)
  if (!ticket.userId) requireRoomBeside(others, separate)
  const passwordHash = await hashBeside(others, password)
  await transaction(async (tx) => {
    if ((await tx.ticket.deleteMany({ where: { id: ticket.id } })).count === 0) throw gone()
    if (ticket.userId) {
      const user = await tx.user.update({
        where: { id: ticket.userId },
        data: { passwordHash, sessionVersion: { increment: 1 }, apiTokens: { deleteMany: {} } },
      })
      return recordAudit(tx, user, { action: 'password.reset', detail: 'Set a new password with a reset link' })
    }
    // If the address's first account was made only just now, our hash does not have its salt.
    requireRoomBeside(await lockAccountsAt(email, tx), others.length > 0)
    const invitedBy = ticket.issuer?.email
    const user = await tx.user.create({
      data: { email, name: name ?? email, passwordHash, isAdmin: ticket.kind === 'setup', invitedBy },
    })
    const invited = `By invitation${invitedBy ? ` from ${invitedBy}` : ''}${others.length > 0 ? ', beside another account with this address' : ''}`
    await recordAudit(tx, user, { action: 'account.created', detail: user.isAdmin ? 'As administrator' : invited })
    await joinProject(tx, user, ticket)
  })
  // Otherwise each invitation would buy ten more guesses at the other accounts' passwords.
  if (ticket.userId || others.length === 0) await clearThrottle(`account ${email}`)
  return { email }
}

export const acceptInvitationInput = z.object({ token: idField })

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
