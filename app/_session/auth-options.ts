import type { NextAuthOptions } from 'next-auth'
import CredentialsProvider from 'next-auth/providers/credentials'
import type { Provider } from 'next-auth/providers/index'
import { ParaPanelError } from '@/core/error'
import { log } from '@/lib/log'
import { signInWithOidc, signInWithPassword, type SessionKey } from '@/lib/projects/sign-in'
import { settings } from '@/lib/settings'

declare module 'next-auth' {
  interface User {
    key?: SessionKey
  }
  interface Session {
    key?: SessionKey
  }
  interface Profile {
    email_verified?: boolean | string
  }
}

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
  if (!oidc) return [password]
  return [
    password,
    {
      id: 'oidc',
      type: 'oauth',
      name: oidc.name,
      wellKnown: `${oidc.issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
      clientId: oidc.clientId,
      clientSecret: oidc.clientSecret,
      authorization: { params: { scope: 'openid email profile' } },
      idToken: true,
      checks: ['pkce', 'state'],
      profile: (profile: { sub: string }) => ({ id: profile.sub }),
    },
  ]
}

export const authOptions = (): NextAuthOptions => ({
  secret: settings().secret,
  session: { strategy: 'jwt', maxAge: 14 * 24 * 3600 },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  providers: providers(),
  logger: { error: (code) => log.warn({ code }, 'sign-in or session refused') },
  callbacks: {
    async signIn({ user, account, profile }) {
      if (account?.provider === 'oidc') {
        user.key = await signInWithOidc({
          identity: `${settings().oidc?.issuer} ${account.providerAccountId}`,
          verifiedEmail: String(profile?.email_verified) === 'true' ? profile?.email : undefined,
          name: profile?.name,
        })
      }
      return Boolean(user.key)
    },
    jwt: ({ token, user }) => (user ? { key: user.key } : token),
    session: ({ session, token }) => ({ expires: session.expires, key: token.key as SessionKey }),
  },
})
