import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { emailField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import { actorFields, type Actor } from './actor'
import { accountsAt } from './addresses'
import { findByPassword } from './passwords'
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
  const accounts = await accountsAt(email)
  const user = await findByPassword(accounts, password)
  if (!user) throw new ParaPanelError('unauthenticated', 'The email address or the password is wrong.')
  // Otherwise signing in to one account would buy ten more guesses at another with the same address.
  if (accounts.length === 1) await clearThrottle(`account ${email}`)
  return { userId: user.id, version: user.sessionVersion }
}

export const actorOfSession = ({ userId, version }: SessionKey, sessionId = ''): Promise<Actor | null> =>
  db().user.findUnique({
    where: { id: userId, sessionVersion: version, endedSessions: { none: { sessionId } } },
    select: actorFields,
  })

/** Makes every copy of one session's cookie useless. The account's other sessions go on. */
export async function signOut(key: SessionKey, sessionId: string): Promise<void> {
  if (await actorOfSession(key, sessionId)) {
    await db().endedSession.createMany({ data: { userId: key.userId, sessionId }, skipDuplicates: true })
  }
}
