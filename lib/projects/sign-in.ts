import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { emailField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db, transaction } from '../db/client'
import { actorFields, type Actor } from './actor'
import { joinProject } from './join-project'
import { passwordMatches } from './passwords'
import { recordAudit } from './record-audit'
import { clearThrottle, throttle } from './throttle'

/** What a session remembers. */
export interface SessionKey {
  userId: string
  version: number
}

const ATTEMPTS_PER_ACCOUNT = 10
const ATTEMPTS_PER_ADDRESS = 100

const signInInput = z.object({ email: emailField, password: z.string().max(1000), address: z.string().optional() })

export async function signInWithPassword(input: z.input<typeof signInInput>): Promise<SessionKey> {
  const { email, password, address } = parseInput(signInInput, input)
  if (address) await throttle(`address ${address}`, ATTEMPTS_PER_ADDRESS)
  await throttle(`account ${email}`, ATTEMPTS_PER_ACCOUNT)
  const user = await db().user.findUnique({ where: { email } })
  if (!(await passwordMatches(password, user?.passwordHash)) || !user) {
    throw new ParaPanelError('unauthenticated', 'The email address or the password is wrong.')
  }
  await clearThrottle(`account ${email}`)
  return { userId: user.id, version: user.sessionVersion }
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
    const existing = await tx.user.findUnique({ where: { email } })
    if (existing?.oidcIdentity) return null
    const invitations = await tx.ticket.findMany({
      where: { kind: 'invitation', email, expiresAt: { gt: new Date() } },
    })
    if (!existing && invitations.length === 0) return null
    // Anyone can invite an address and take the account themselves. Whoever proves the address shuts them out.
    const takeOver = existing?.isAdmin
      ? {}
      : { passwordHash: null, sessionVersion: { increment: 1 }, apiTokens: { deleteMany: {} } }
    const linked = await tx.user.upsert({
      where: { email },
      update: { oidcIdentity: claims.identity, ...takeOver },
      create: { email, name: claims.name ?? email, oidcIdentity: claims.identity },
    })
    await recordAudit(tx, linked, { action: 'account.linked', detail: 'Signed in through OIDC for the first time' })
    for (const invitation of invitations) await joinProject(tx, linked, invitation)
    return linked
  })
  return user ? { userId: user.id, version: user.sessionVersion } : undefined
}

export const actorOfSession = ({ userId, version }: SessionKey): Promise<Actor | null> =>
  db().user.findUnique({ where: { id: userId, sessionVersion: version }, select: actorFields })
