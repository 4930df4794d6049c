import { signIn } from 'next-auth/react'

/** Starts a session, or throws what the server said. */
export async function signInWithPassword(email: string, password: string): Promise<void> {
  const result = await signIn('credentials', { email, password, redirect: false })
  if (!result?.ok || result.error) throw new Error(result?.error ?? 'The server cannot be reached.')
}
