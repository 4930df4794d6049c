import { readFile } from 'node:fs/promises'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { chromiumPath, lacks } from '@/scripts/dev/testing/needs'
import { startServer } from '@/scripts/dev/testing/server'
import { Client, password } from './testing/client'
import { startOpenIdProvider } from './testing/openid-provider'
import { importedRatings, secrets } from './testing/plant-identities'

describe.skipIf(await lacks('browser'))('accounts and teams in a browser', () => {
  let provider, server, browser, page, owner, project

  beforeAll(async () => {
    provider = await startOpenIdProvider()
    server = await startServer({
      database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded',
      env: { ...provider.env, OIDC_NAME: 'Campus', OIDC_TRUST_EMAIL: 'true' },
      args: ['--no-worker'],
    })
    provider.register(server.url)
    owner = await new Client(server.url).signUp(server.setupLink, 'owner@example.org')
    project = `/projects/${(await owner.api('POST', '/projects', { name: 'Lab' })).id}`
    browser = await chromium.launch({ executablePath: chromiumPath() })
    page = await browser.newPage({ baseURL: server.url })
    page.setDefaultTimeout(60_000)
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
    provider?.stop()
  })

  const invite = async (email, role, by = owner, to = project) =>
    (await by.api('POST', `${to}/invitations`, { email, role })).link
  const join = async (email, role) => new Client(server.url).signUp(await invite(email, role), email)
  const press = (name) => page.getByRole('button', { name, exact: true }).click()

  /** Opens a page as this client, or as a visitor, and waits until its controls work. */
  async function open(address, client?) {
    await page.context().clearCookies()
    const cookies = client?.headers.cookie.split('; ').map((cookie) => cookie.split('=')) ?? []
    await page.context().addCookies(cookies.map(([name, value]) => ({ name, value, url: server.url })))
    await page.goto(address)
    await page.waitForFunction(() =>
      [...document.querySelectorAll('button')].every((button) =>
        Object.keys(button).some((key) => /^__react/.test(key)),
      ),
    )
  }

  async function signIn() {
    await page.getByLabel('Email').fill('owner@example.org')
    await page.getByLabel('Password').fill(password)
    await press('Sign in')
  }

  it('signs in to the address asked for, never to another site, and out for good', async () => {
    await open(`/sign-in?callbackUrl=${provider.env.OIDC_ISSUER.replace('http:', '')}`)
    await signIn()
    await page.waitForURL(`${server.url}/`)
    await open('/account?from=a%20link')
    await signIn()
    await page.waitForURL(/\/account\?from=a(%20|\+)link$/)
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ')
    const copy = new Client(server.url, { cookie })
    await copy.api('GET', '/account')
    await press('Sign out')
    await page.waitForURL(/\/sign-in/)
    await expect(copy.api('GET', '/account')).rejects.toThrow('401')
  })

  it('admits the addresses of a trusted provider, as for Entra, unless it calls them unverified', async () => {
    const email = 'staff@example.org'
    await invite(email, 'viewer')
    provider.expect({ sub: 'guest', id_token: { email }, userinfo: { email, email_verified: false } })
    await open(`${project}/team`)
    await press('Continue with Campus')
    await page.getByText('its email address is not verified').waitFor()
    provider.expect({ sub: 'staff', id_token: { email, name: 'Staff' }, userinfo: { email } })
    await open(`${project}/team`)
    await press('Continue with Campus')
    await page.waitForURL(`${server.url}${project}/team`)
    expect(await page.getByRole('listitem').filter({ hasText: email }).innerText()).toMatch(/Staff[^]*viewer/)
  })

  it('gives the owner of an address that someone took an account, and says whose a reset link is', async () => {
    const email = 'late@example.org'
    const viewer = await join('viewer@example.org', 'viewer')
    const trap = `/projects/${(await viewer.api('POST', '/projects', { name: 'Trap' })).id}`
    const impostor = await new Client(server.url).signUp(await invite(email, 'viewer', viewer, trap), email)
    await open(await invite(email, 'researcher'))
    await press('That account is not mine')
    await page.getByLabel('Name').fill('Latecomer')
    await page.getByLabel('Password').fill('a password of their own')
    await press('Create the account')
    await page.getByRole('link', { name: /Lab/ }).waitFor()
    expect(await page.getByText('Trap').count()).toBe(0)
    await expect(impostor.api('GET', project)).rejects.toThrow('404')

    await open('/admin', owner)
    const option = page.getByRole('option', { name: /late@example.org.*invited by owner@example.org/ })
    await page.getByRole('combobox', { name: 'Account' }).selectOption(await option.getAttribute('value'))
    await press('Make a reset link')
    await page.getByText(`This link is for Latecomer (${email})`).waitFor()
    await open(await page.getByRole('textbox', { name: 'Reset link' }).inputValue())
    expect(await page.getByRole('main').innerText()).toContain(`for the account of Latecomer (${email})`)
  })

  it('asks before a demotion revokes invitations, and before one’s own', async () => {
    const [first, second] = [await join('first@example.org', 'owner'), await join('second@example.org', 'owner')]
    await invite('pending@example.org', 'viewer', first)
    const roleOf = async (client) => (await client.api('GET', project)).role
    await open(`${project}/team`, second)
    for (const [client, name, words] of [
      [first, 'first', /Make first a viewer\?[^]*will be revoked.*pending@example.org/],
      [second, 'second', /Make yourself a viewer\?[^]*only another owner can undo/],
    ]) {
      await page.getByLabel(`Role of ${name}`).selectOption('viewer')
      expect(await page.getByRole('dialog').innerText()).toMatch(words)
      expect(await roleOf(client)).toBe('owner')
      await press('Change the role')
      await page.getByRole('dialog').waitFor({ state: 'detached' })
      expect(await roleOf(client)).toBe('viewer')
    }
  })

  it('saves charts with pseudonyms, also for those who see names on the page', async () => {
    const { id } = await owner.api('POST', `${project}/ratings?file=simulated.csv`, importedRatings())
    await open(`${project}/ratings/${id}?view=agreement`, owner)
    await page.getByRole('link', { name: 'Ignatius Thistlewood', exact: true }).waitFor()
    const buttons = await page.getByRole('button', { name: /SVG/ }).all()
    const saved = []
    for (const button of buttons) {
      const [download] = await Promise.all([page.waitForEvent('download'), button.click()])
      saved.push(await readFile(await download.path(), 'utf8'))
    }
    expect(saved.filter((svg) => svg.includes('R01'))).toHaveLength(2)
    expect(saved.join()).not.toMatch(secrets['an imported name'])
  })
})
