import path from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { bearer, Client, tokenIn } from '@/app/testing/client'
import { rows } from '@/lib/annotation/testing/set-up-study'
import { toCsv } from '@/lib/formats/write-csv'
import { openBrowser, pageOf, violations } from '@/scripts/dev/testing/browser'
import { lacks } from '@/scripts/dev/testing/needs'
import { startServer } from '@/scripts/dev/testing/server'

/** A simulated rater, whose ratings follow the source's number. */
async function rate(url, link, scoreOf) {
  const rater = new Client(url, bearer(tokenIn(link)))
  let step = await rater.api('POST', '/rate/begin', { consent: true })
  while (step.state === 'screen') {
    const { id, source } = step.screen
    const answers = [{ quality: scoreOf(Number(/#(\d+)/.exec(source)[1])) }]
    step = (await rater.api('POST', `/rate/screens/${id}`, { key: id, answers })).next
  }
}

describe.skipIf(await lacks('browser'))('in a browser', () => {
  test('a researcher goes from a pilot to a main study, and extends that', async () => {
    const server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    onTestFinished(server.stop)
    const browser = await openBrowser()
    onTestFinished(() => browser.close())
    const owner = await new Client(server.url).signUp(server.setupLink, 'owner@example.org')
    const project = `/projects/${(await owner.api('POST', '/projects', { name: 'Pilots' })).id}`
    const pairs = toCsv(['item', 'system', 'source', 'output'], rows(30, 1))
    const { id: datasetId } = await owner.api('POST', `${project}/datasets?file=pairs.csv`, pairs)
    const design = { name: 'Pilot', sample: { size: 10 }, ratersPerItem: 2 }
    const pilot = `${project}/studies/${(await owner.api('POST', `${project}/studies`, { datasetId, protocol: 'blank', design })).id}`
    await owner.api('POST', `${pilot}/launch`)
    const { items } = await owner.api('POST', `${pilot}/raters`, { names: ['Simulated one', 'Simulated two'] })
    for (const [at, { link }] of items.entries())
      await rate(server.url, link, (n) => (at ? [4, 4, 3, 2, 2][n % 5] : 1 + (n % 5)))

    const page = await pageOf(browser, server.url, owner)
    const press = (name) => page.getByRole('button', { name, exact: true }).click()
    async function see(text, name) {
      await page.getByText(text).first().waitFor()
      expect.soft(await violations(page), name).toEqual([])
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true })
    }

    await page.goto(`${server.url}${pilot}/design`, { waitUntil: 'networkidle' })
    await press('Make a copy')
    await page.getByRole('dialog').getByLabel('Name').fill('Main')
    await page.getByRole('dialog').getByLabel('Which raters').selectOption('passed')
    await see('An exact copy', 'copy')
    await press('Create the draft')
    await page.getByRole('heading', { name: 'Main', exact: true }).waitFor()
    const main = new URL(page.url()).pathname.replace(/\/design$/, '')
    const question = page.getByLabel('Question or statement')
    await question.fill(`${await question.inputValue()} Ignore typos.`)
    await press('Save the design')
    await page.getByText('This goes by the ratings of “Pilot”').waitFor()
    await see('of 20, drawn with seed 2', 'launch')
    await press('Launch the study')
    await press('Launch now')
    await see('2 people passed the earlier study', 'raters')
    await press('Give them links')
    await page.getByText('Still without a link').waitFor({ state: 'detached' })
    for (const { link } of (await owner.api('GET', `${main}/raters`)).items)
      await rate(server.url, link, (n) => 1 + (n % 5))

    await page.getByRole('link', { name: 'Changes' }).click()
    await see('Raters agree more', 'changes')
    expect(await page.locator('ins').textContent()).toBe('Added:  Ignore typos.')

    await page.getByRole('link', { name: 'Progress' }).click()
    await press('Add more sources')
    await page.getByLabel('Sources to add').fill('7')
    await page.getByLabel('Reason').fill('The intervals were wide.')
    await see('grows from 10 to 17 sources', 'extend')
    await press('Extend the study')
    await page.getByText('20 of 34 answers').waitFor()
    await see('Extended from 10 to 17 sources', 'extended')
    await page.getByRole('link', { name: 'Results', exact: true }).click()
    await page.getByText(/after 20 ratings .* the sample was extended from 10 to 17 sources/).waitFor()

    await page.goto(`${server.url}${pilot}`, { waitUntil: 'networkidle' })
    await press('Add more sources')
    await page.getByText('“Main” comes after this study').waitFor()
  })
})
