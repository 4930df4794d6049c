import type { Prisma, Tx } from '../db/client'
import { settings } from '../settings'
import { hashToken, newToken } from './tokens'

const HOURS_VALID = { setup: 24, invitation: 14 * 24, reset: 24 }

type Grant = Pick<Prisma.TicketUncheckedCreateInput, 'kind' | 'email' | 'role' | 'projectId' | 'userId' | 'issuerId'>

/** Makes a one-time link, which replaces any earlier one for the same purpose. */
export async function issueTicket(tx: Tx, grant: Grant): Promise<string> {
  const token = newToken()
  await tx.ticket.deleteMany({ where: { ...grant, role: undefined, issuerId: undefined } })
  const expiresAt = new Date(Date.now() + HOURS_VALID[grant.kind] * 3_600_000)
  await tx.ticket.create({ data: { ...grant, tokenHash: hashToken(token), expiresAt } })
  return `${settings().publicUrl}/welcome/${token}`
}
