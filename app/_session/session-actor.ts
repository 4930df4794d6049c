import { getServerSession } from 'next-auth'
import { cache } from 'react'
import type { Actor } from '@/lib/projects/actor'
import { actorOfSession } from '@/lib/projects/sign-in'
import { authOptions } from './auth-options'

/** Who is signed in. The database is asked on every request, so signing out and a changed password take effect at once. */
export const sessionActor = cache(async (): Promise<Actor | null> => {
  const session = await getServerSession(authOptions())
  return session?.key ? actorOfSession(session.key, session.id) : null
})
