// The server sends no mail, so it cannot tell whether whoever opens an invitation owns the address in it. An address
// therefore gives no right and is never used up: several accounts may have it, and their passwords tell them apart.
import { ParaPanelError } from '@/core/error'
import { db, type Tx } from '../db/client'
import type { User } from '../db/generated/client'
import { hashPassword } from './passwords'
import { throttle } from './throttle'

/** Oldest first. */
export const accountsAt = (email: string, client: Tx = db()): Promise<User[]> =>
  client.user.findMany({ where: { email }, orderBy: [{ createdAt: 'asc' }, { id: 'asc' }] })

/** The same, and no account is added at this address until the transaction ends. */
export async function lockAccountsAt(email: string, tx: Tx): Promise<User[]> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`address ${email}`}, 0))`
  return accountsAt(email, tx)
}

/** Whether the address is known to be this account's: the provider said so, or the person who set up the server. */
export const isConfirmed = ({ isAdmin, oidcIdentity }: User): boolean => isAdmin || oidcIdentity !== null

/**
 * Hashes a new password for an account that shares its address with `others`. They all have one salt, so that signing
 * in costs one hash however many accounts someone makes.
 */
export async function hashBeside(others: User[], password: string): Promise<string> {
  const other = others.find(({ passwordHash }) => passwordHash)
  if (!other) return hashPassword(password)
  // The refusal below answers a guess at someone else's password.
  await throttle(`new password ${other.email}`, 10)
  const hash = await hashPassword(password, other.passwordHash)
  if (others.some(({ passwordHash }) => passwordHash === hash)) {
    const message = 'Another account with this address has this password. Sign in with it, or choose another password.'
    throw new ParaPanelError('conflict', message, [{ path: 'password', message }])
  }
  return hash
}

/** Words that tell an administrator which of several accounts with one address this is. */
export const originOf = ({ invitedBy, createdAt }: Pick<User, 'invitedBy' | 'createdAt'>): string =>
  `made on ${createdAt.toISOString().slice(0, 10)}${invitedBy ? `, invited by ${invitedBy}` : ''}`
