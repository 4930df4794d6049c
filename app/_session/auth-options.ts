import type { NextAuthOptions } from 'next-auth'
import type { JWT } from 'next-auth/jwt'
import CredentialsProvider from 'next-auth/providers/credentials'
import type { Provider } from 'next-auth/providers/index'
import { ParaPanelError } from '@/core/error'
import { log } from '@/lib/log'
import { signInWithPassword, signOut, type SessionKey } from '@/lib/projects/sign-in'
import { signInWithOidc } from '@/lib/projects/sign-in-with-oidc'
import { settings } from '@/lib/settings'
import { oidcProvider, verifiedEmail, type Claims } from './oidc-provider'

declare module 'next-auth' {
  interface User {
    key?: SessionKey
  }
  interface Session {
    key?: SessionKey
    id?: string
  }
}

/** next-auth gives a cookie a new `jti` whenever it renews it, so a session goes by its first one. */
const sessionIdOf = (token: JWT): string => String(token.sessionId ?? token.jti)

/** The nearest proxy appends the address that it saw. Without one, the header is whatever the client wrote. */
const clientAddress = (forwarded: string | undefined): string | undefined =>
  settings().trustProxy ? forwarded?.split(',').at(-1)?.trim() : undefined

function providers(): Provider[] {
  const password = CredentialsProvider({
    credentials: { email: {}, password: {} },
    async authorize(credentials, request) {
      const address = clientAddress(request.headers?.['x-forwarded-for'])
      try {
        const key = await signInWithPassword({
          email: credentials?.email ?? '',
          password: credentials?.password ?? '',
          address,
        })
        return { id: key.userId, key }
      } catch (error) {
        // next-auth shows the visitor the message of whatever is thrown here.
        if (error instanceof ParaPanelError) throw error
        log.error({ err: error }, 'sign-in failed')
        throw new Error('Signing in is not possible just now. The server’s log has the cause.')
      }
    },
  })
  const { oidc } = settings()
  return oidc ? [password, oidcProvider(oidc)] : [password]
}

export const authOptions = (): NextAuthOptions => ({
  secret: settings().secret,
  session: { strategy: 'jwt', maxAge: 14 * 24 * 3600 },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  providers: providers(),
  logger: { error: (code) => log.warn({ code }, 'sign-in or session refused') },
  callbacks: {
    async signIn({ user, account, profile }) {
      const { oidc } = settings()
      if (oidc && account?.provider === 'oidc') {
        user.key = await signInWithOidc({
          identity: `${oidc.issuer} ${account.providerAccountId}`,
          verifiedEmail: verifiedEmail(profile as Claims, oidc),
          name: profile?.name,
        })
      }
      return Boolean(user.key)
    },
    jwt: ({ token, user }) => (user ? { key: user.key } : { key: token.key, sessionId: sessionIdOf(token) }),
    session: ({ session, token }) => ({
      expires: session.expires,
      key: token.key as SessionKey,
      id: sessionIdOf(token),
    }),
  },
  events: { signOut: ({ token }) => signOut(token.key as SessionKey, sessionIdOf(token)) },
})
