import { afterAll, beforeAll, expect, test } from 'vitest'
import { startServer } from '@/scripts/dev/testing/server'
import { Client } from './testing/client'
import { startOpenIdProvider } from './testing/openid-provider'

let provider, server, owner, project

beforeAll(async () => {
  provider = await startOpenIdProvider()
  server = await startServer({
    database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded',
    env: provider.env,
    args: ['--no-worker'],
  })
  provider.register(server.url)
  owner = await new Client(server.url).signUp(server.setupLink, 'owner@example.org')
  project = `/projects/${(await owner.api('POST', '/projects', { name: 'Lab' })).id}`
})
afterAll(async () => {
  await server?.stop()
  provider?.stop()
})

/** Follows the redirects to the provider and back, and gives the page on which they end. */
async function signInAs(person) {
  provider.expect(person)
  let { client, url } = await new Client(server.url).authForm('signin/oidc', { callbackUrl: '/account' })
  while (!/^\/(account|sign-in)/.test(new URL(url).pathname)) {
    const response = await fetch(url, { headers: client.headers, redirect: 'manual' })
    client = client.after(response)
    url = new URL(response.headers.get('location'), url).href
  }
  return { client, page: url.replace(server.url, '') }
}

const verified = (email) => ({ email, email_verified: true })

test.each([
  ['in the ID token', (email) => ({ id_token: verified(email) })],
  ['at userinfo alone, as by Authelia', (email) => ({ userinfo: verified(email) })],
  ['at userinfo after a thin ID token, as by Okta', (email) => ({ id_token: { email }, userinfo: verified(email) })],
])('an invited person gets in with an address that is verified %s', async (sub, claims) => {
  const email = `${sub.replace(/\W/g, '').toLowerCase()}@example.org`
  await owner.api('POST', `${project}/invitations`, { email, role: 'researcher' })
  const { client, page } = await signInAs({ sub, ...claims(email) })
  expect(page).toBe('/account')
  expect(await client.api('GET', project)).toMatchObject({ role: 'researcher' })
  // From then on, the subject is enough.
  expect(await (await signInAs({ sub })).client.api('GET', '/account')).toMatchObject({ email })
})

const email = 'owner@example.org'
test.each([
  ['a stranger', { id_token: verified('stranger@example.org') }],
  ['an unverified address', { id_token: { email, email_verified: false } }],
  ['an address that is unverified in words', { userinfo: { email, email_verified: 'false' } }],
  ['an address with no word on it, from a provider that is not trusted', { id_token: { email }, userinfo: { email } }],
  ['an address beside another that is verified', { id_token: { email }, userinfo: verified('other@example.org') }],
  ['a verdict without its address', { id_token: { email }, userinfo: { email_verified: true } }],
])('%s is refused', async (sub, claims) => {
  const { client, page } = await signInAs({ sub, ...claims })
  expect(page).toBe('/sign-in?error=AccessDenied')
  await expect(client.api('GET', '/account')).rejects.toThrow('401')
})
