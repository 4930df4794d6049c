import { emailField } from '@/core/fields'
import { transaction, type Tx } from '../db/client'
import type { User } from '../db/generated/client'
import { lockAccountsAt } from './addresses'
import { joinProject } from './join-project'
import { recordAudit } from './record-audit'
import { atLeast } from './roles'
import type { SessionKey } from './sign-in'

/** Gives `owner` the projects of another account with the same address, and deletes that account. */
async function absorb(tx: Tx, owner: User, other: User): Promise<void> {
  for (const { projectId, role } of await tx.membership.findMany({ where: { userId: other.id } })) {
    const key = { projectId, userId: owner.id }
    const where = { projectId_userId: key }
    const held = await tx.membership.findUnique({ where })
    if (held && atLeast(held.role, role)) continue
    await tx.membership.upsert({ where, create: { ...key, role }, update: { role } })
    const detail = `Proved the address through OIDC, and took the place of ${other.name} as ${role}`
    await recordAudit(tx, owner, { projectId, action: 'member.changed', detail })
  }
  await tx.user.delete({ where: { id: other.id } })
}

/**
 * Admits a known identity, or a verified address that has an account or an open invitation.
 * Having an account with the provider is not enough.
 */
export async function signInWithOidc(claims: {
  identity: string
  verifiedEmail?: string
  name?: string
}): Promise<SessionKey | undefined> {
  const user = await transaction(async (tx) => {
    const known = await tx.user.findUnique({ where: { oidcIdentity: claims.identity } })
    const email = emailField.safeParse(claims.verifiedEmail).data
    if (known || !email) return known
    const [first, ...others] = await lockAccountsAt(email, tx)
    if (first?.oidcIdentity) return null
    const invitations = await tx.ticket.findMany({
      where: { kind: 'invitation', email, expiresAt: { gt: new Date() } },
    })
    if (!first && invitations.length === 0) return null
    const proven = { oidcIdentity: claims.identity, name: claims.name }
    // Someone else may have made these accounts from invitations. Whoever proves the address shuts them out.
    const shutOut = {
      passwordHash: null,
      sessionVersion: { increment: 1 },
      apiTokens: { deleteMany: {} },
      tickets: { deleteMany: {} },
    }
    const linked = first
      ? await tx.user.update({ where: { id: first.id }, data: { ...proven, ...(!first.isAdmin && shutOut) } })
      : await tx.user.create({ data: { ...proven, email, name: claims.name ?? email } })
    for (const other of others) await absorb(tx, linked, other)
    await recordAudit(tx, linked, { action: 'account.linked', detail: 'Signed in through OIDC for the first time' })
    for (const invitation of invitations) await joinProject(tx, linked, invitation)
    return linked
  })
  return user ? { userId: user.id, version: user.sessionVersion } : undefined
}
