import { generateKeyPairSync, sign } from 'node:crypto'
import { once } from 'node:events'
import http from 'node:http'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startServer } from '@/scripts/dev/testing/server'
import { Client } from './testing/client'

const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url')
let provider, issuer, server, claims

function idToken() {
  const now = Math.floor(Date.now() / 1000)
  const content = `${encoded({ alg: 'RS256' })}.${encoded({ iss: issuer, aud: 'parapanel', iat: now, exp: now + 600, ...claims })}`
  return `${content}.${sign('sha256', Buffer.from(content), privateKey).toString('base64url')}`
}

beforeAll(async () => {
  provider = http.createServer((request, response) => {
    const answers = {
      '/.well-known/openid-configuration': () => ({
        issuer,
        authorization_endpoint: `${issuer}/auth`,
        token_endpoint: `${issuer}/token`,
        jwks_uri: `${issuer}/keys`,
      }),
      '/keys': () => ({ keys: [publicKey.export({ format: 'jwk' })] }),
      '/token': () => ({ token_type: 'Bearer', access_token: 'unused', id_token: idToken() }),
    }
    response.setHeader('content-type', 'application/json').end(JSON.stringify(answers[request.url]()))
  })
  await once(provider.listen(0, '127.0.0.1'), 'listening')
  issuer = `http://127.0.0.1:${provider.address().port}`
  const env = { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: 'parapanel', OIDC_CLIENT_SECRET: 'a client secret' }
  server = await startServer({
    database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded',
    env,
    args: ['--no-worker'],
  })
})
afterAll(async () => {
  await server?.stop()
  provider?.close()
})

async function signInAs(identity) {
  claims = identity
  const { client, url } = await new Client(server.url).authForm('signin/oidc', {})
  const state = new URL(url).searchParams.get('state')
  return client.after(await client.fetch('GET', `/api/auth/callback/oidc?code=any&state=${state}`))
}

test('an invited person signs in through a mock OIDC provider; a stranger and an unverified address do not', async () => {
  const owner = await new Client(server.url).signUp(server.setupLink, 'owner@example.org')
  const project = `/projects/${(await owner.api('POST', '/projects', { name: 'Lab' })).id}`
  await owner.api('POST', `${project}/invitations`, { email: 'invited@example.org', role: 'researcher' })

  for (const refused of [
    { email: 'stranger@example.org', email_verified: true },
    { email: 'owner@example.org', email_verified: false },
    { email: 'owner@example.org', email_verified: 'false' },
  ]) {
    await expect((await signInAs({ sub: '1', ...refused })).api('GET', '/account')).rejects.toThrow('401')
  }
  const invited = await signInAs({ sub: '2', email: 'invited@example.org', email_verified: true })
  expect(await invited.api('GET', project)).toMatchObject({ role: 'researcher' })
})
