import { generateKeyPairSync } from 'node:crypto'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import Provider, { type AccountClaims } from 'oidc-provider'
import { listen } from '@/scripts/serve/listen'

export interface Person {
  sub: string
  /** What the provider says of them in each of its two answers. */
  id_token?: Partial<AccountClaims>
  userinfo?: Partial<AccountClaims>
}

export interface OpenIdProvider {
  /** The settings that point a server at it. */
  env: Record<string, string>
  /** Registers the server, whose port is known only once it runs. */
  register(serverUrl: string): void
  /** Who passes its sign-in page next. That page asks nothing. */
  expect(person: Person): void
  stop(): void
}

/** A real OpenID provider on loopback. */
export async function startOpenIdProvider(): Promise<OpenIdProvider> {
  const server = http.createServer()
  await listen(server, '127.0.0.1', 0)
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const client = { client_id: 'parapanel', client_secret: 'a client secret' }
  let person: Person

  function register(serverUrl: string): void {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
    const provider = new Provider(issuer, {
      clients: [{ ...client, redirect_uris: [`${serverUrl}/api/auth/callback/oidc`] }],
      jwks: { keys: [privateKey.export({ format: 'jwk' })] },
      cookies: { keys: ['a key for cookies'] },
      claims: { email: ['email', 'email_verified'], profile: ['name'] },
      conformIdTokenClaims: false,
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: (use) => ({ ...person[use as 'userinfo'], sub }) }),
    })
    const answer = provider.callback()
    server.on('request', async (request, response) => {
      if (!request.url?.startsWith('/interaction/')) return answer(request, response)
      const grant = new provider.Grant({ accountId: person.sub, clientId: client.client_id })
      grant.addOIDCScope('openid email profile')
      const result = { login: { accountId: person.sub }, consent: { grantId: await grant.save() } }
      await provider.interactionFinished(request, response, result)
    })
  }

  return {
    env: { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: client.client_id, OIDC_CLIENT_SECRET: client.client_secret },
    register,
    expect: (next) => void (person = next),
    stop: () => void server.close(),
  }
}
