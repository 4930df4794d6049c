import type { Profile } from 'next-auth'
import type { OAuthConfig } from 'next-auth/providers/oauth'
import type { Settings } from '@/lib/settings'

type Oidc = NonNullable<Settings['oidc']>

export interface Claims extends Profile {
  sub: string
  email_verified?: boolean | string
}

/** The address, if the provider vouches for it. Being trusted stands in for a missing claim, never for a false one. */
export const verifiedEmail = ({ email, email_verified }: Claims, { trustEmail }: Oidc): string | undefined =>
  String(email_verified ?? trustEmail) === 'true' ? email : undefined

export const oidcProvider = (oidc: Oidc): OAuthConfig<Claims> => ({
  id: 'oidc',
  type: 'oauth',
  name: oidc.name,
  wellKnown: `${oidc.issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
  clientId: oidc.clientId,
  clientSecret: oidc.clientSecret,
  authorization: { params: { scope: 'openid email profile' } },
  idToken: true,
  checks: ['pkce', 'state'],
  userinfo: {
    // The standard lets a provider keep these claims for its userinfo endpoint, as Okta and Authelia do.
    async request({ client, tokens }) {
      // next-auth's types hide that these are openid-client's own tokens, by which it checks that the subjects agree.
      const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>
      const claims: Claims = tokenSet.claims()
      const complete = claims.email !== undefined && claims.email_verified !== undefined
      if (complete || !client.issuer.metadata.userinfo_endpoint) return claims
      const info: Claims = await client.userinfo(tokenSet)
      // An address and the word on it must come from the same answer.
      return info.email ? { name: claims.name, ...info } : claims
    },
  },
  profile: ({ sub }) => ({ id: sub }),
})
