import { ParaPanelError } from '@/core/error'
import { db } from '../db/client'
import { hashToken } from './tokens'

const WINDOW_MINUTES = 15

/** Counts an attempt before it is made, so that parallel attempts cannot slip through, and refuses one too many. */
export async function throttle(subject: string, limit: number): Promise<void> {
  const now = new Date()
  await db().throttle.deleteMany({ where: { endsAt: { lt: now } } })
  const [{ attempts, endsAt }] = await db().$queryRaw<{ attempts: number; endsAt: Date }[]>`
    INSERT INTO "Throttle" (key, attempts, "endsAt")
    VALUES (${hashToken(subject)}, 1, ${new Date(now.getTime() + WINDOW_MINUTES * 60_000)})
    ON CONFLICT (key) DO UPDATE SET attempts = "Throttle".attempts + 1
    RETURNING attempts, "endsAt"`
  if (attempts > limit) {
    const minutes = Math.ceil((endsAt.getTime() - now.getTime()) / 60_000)
    throw new ParaPanelError('rate-limited', `Too many attempts. Try again in ${minutes} min.`)
  }
}

export async function clearThrottle(subject: string): Promise<void> {
  await db().throttle.deleteMany({ where: { key: hashToken(subject) } })
}
