import { readFile } from 'node:fs/promises'
import type { Browser, Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { simulate } from '@/lib/analysis/testing/simulate'
import { toCsv } from '@/lib/formats/write-csv'
import { ratingRows } from '@/lib/ratings/files/rating-rows'
import { openBrowser, pageOf, violations } from '@/scripts/dev/testing/browser'
import { lacks } from '@/scripts/dev/testing/needs'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer, type TestServer } from '@/scripts/dev/testing/server'

function simulatedFile(): Buffer {
  const evaluation = simulate({ sources: 15, systems: [-1.5, 0, 0.3] }, 1)
  evaluation.units.forEach((unit, at) => {
    unit.source = `Letter ${unit.item} reached the town after a long and wet week.`
    unit.output = `Letter ${unit.item} <b>came</b>${' after a long week'.repeat(at % 4)}.`
  })
  const { headers, rows } = ratingRows(evaluation, () => true)
  return Buffer.from(toCsv(headers.with(headers.indexOf('rater'), 'who'), [...rows]))
}

describe.skipIf(await lacks('browser'))('the dashboard', () => {
  let server: TestServer
  let browser: Browser
  let page: Page
  let ratings: string
  let researcher: Researcher
  const errors: string[] = []

  beforeAll(async () => {
    server = await startServer({ database: 'embedded', args: ['--no-worker'] })
    researcher = await Researcher.setUp(server)
    ratings = `${researcher.projectUrl.replace('/api/v1', '')}/ratings`
    browser = await openBrowser()
    page = await pageOf(browser, server.url, researcher)
    page.on('pageerror', ({ message }) => errors.push(message))
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
  })

  const view = (name: string) => page.getByRole('navigation', { name: 'Results' }).getByRole('link', { name }).click()
  const chart = (name: string) => page.getByRole('group', { name })
  async function save(name: string | RegExp, role: 'button' | 'link' = 'button') {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole(role, { name }).click()])
    return readFile(await download.path())
  }

  it('leads from an imported file to charts, their texts and saved pictures', async () => {
    await page.goto(`${ratings}/import`)
    await page
      .getByLabel('File', { exact: true })
      .setInputFiles({ name: 'letters.csv', mimeType: 'text/csv', buffer: simulatedFile() })
    await page.getByText('no column is recognised as the rater').waitFor()
    await page.getByLabel('Rater', { exact: true }).selectOption('who')
    await page.getByLabel('Scale', { exact: true }).fill('1..4')
    await page.getByText('the score 5 is outside the scale').waitFor()
    await page.getByLabel('Scale', { exact: true }).fill('1..5')
    await page.getByRole('button', { name: 'Import' }).click()

    await page.getByText('Simulated ratings. All of these').waitFor()
    await chart('One measure against another').waitFor()
    expect(await violations(page)).toEqual([])
    const fleiss = await page
      .getByRole('row', { name: /Fleiss/ })
      .locator('data')
      .getAttribute('value')
    await view('Export')
    expect(JSON.parse(String(await save('Agreement report (JSON)', 'link'))).criteria[0].agreement.fleiss.value).toBe(
      Number(fleiss),
    )

    await view('Systems')
    const svg = String(await save(/distribution” as SVG/))
    expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg".*S01.*Simulated ratings/s)
    expect(svg).not.toContain('href')
    expect((await save(/means” as PNG/)).subarray(1, 4).toString()).toBe('PNG')
    expect(await violations(page)).toEqual([])

    await view('Agreement')
    await chart('kappa between raters').getByRole('link').first().click()
    await page.getByRole('link', { name: /Remove the filter: Rated by R1 and R/ }).waitFor()

    await view('Metrics')
    await chart('of metrics and criteria')
      .getByRole('link', { name: /^Self-WER/ })
      .click()
    await chart('Self-WER and quality').getByRole('link').last().click()
    await page.getByRole('heading', { name: '1 text' }).waitFor()
    expect(await page.getByRole('main').innerText()).toContain('<b>came</b>')
    expect(await violations(page)).toEqual([])
    expect(errors).toEqual([])
  })

  it('says why a statistic is undefined on every view, and survives a mistyped address', async () => {
    const { id } = await researcher.call<{ id: string }>(
      '/ratings?scale=1..5',
      Buffer.from('item,system,rater,score,source,output\n1,A,a,4,x,y\n1,A,b,4,x,y\n1,B,a,4,x,y'),
    )
    for (const name of ['overview', 'systems', 'agreement', 'metrics', 'texts', 'export']) {
      await page.goto(`${ratings}/${id}?view=${name}&seed=x&offset=-3&criterion=&metric=none&sort=up`)
      await page.getByRole('navigation', { name: 'Results' }).waitFor()
      await page.waitForFunction(() =>
        [...document.querySelectorAll('figure [role=region]')].every((place) => place.firstChild),
      )
      const text = await page.getByRole('main').innerText()
      expect(text, name).not.toMatch(/NaN|Infinity|undefined(?![:\n])/)
      if (name === 'overview') expect(text).toContain('undefined: every rating was 4')
    }
    expect(errors).toEqual([])
  })
})
