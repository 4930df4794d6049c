import fs from 'node:fs'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import type { Browser, Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { packageRoot } from '@/lib/package-root'
import { openBrowser, pageOf } from '@/scripts/dev/testing/browser'
import { lacks } from '@/scripts/dev/testing/needs'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer, waitFor, type TestServer } from '@/scripts/dev/testing/server'

describe.skipIf(await lacks('browser'))('what a researcher made stays', () => {
  let server: TestServer
  let browser: Browser
  let page: Page
  let researcher: Researcher
  let project: string

  beforeAll(async () => {
    server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    researcher = await Researcher.setUp(server)
    project = researcher.projectUrl.replace('/api/v1', '')
    browser = await openBrowser()
    page = await pageOf(browser, server.url, researcher)
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
  })

  const csv = (...lines: string[]) => Buffer.from(lines.join('\n'))
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const link = (name: string) => page.getByRole('link', { name, exact: true })
  async function save(control: ReturnType<typeof button>) {
    const [download] = await Promise.all([page.waitForEvent('download'), control.click()])
    return fs.readFileSync(await download.path())
  }

  it('in imported ratings: earlier scores, a bundle’s options, and what a chart shows', async () => {
    const rows = [1, 2, 3].flatMap((item) => [`${item},A,x,${item}`, `${item},A,y,5`, `${item},B,x,1`, `${item},B,y,2`])
    const { id } = await researcher.call('/ratings?file=mine.csv', csv('item,system,rater,score', ...rows))
    await researcher.call(`/ratings/${id}/scores?file=all.csv`, csv('item,system,mine', '1,A,1', '2,A,2', '1,B,3'))
    await page.goto(`${project}/ratings/${id}?view=systems&normalize=z`)

    const svg = String(await save(button(/differences” as SVG/)))
    expect(svg.replace(/<[^>]*>/g, ' ').replace(/ +/g, ' ')).toMatch(/score: differences .*mean rating.*z-scores/)

    await button('Add scores').click()
    const buffer = csv('item,system,mine', '1,B,4', '2,B,5')
    await page.getByLabel('File of scores').setInputFiles({ name: 'b.csv', mimeType: 'text/csv', buffer })
    await button('Add').click()
    await page.getByText('would replace 1 of the scores').waitFor()
    await page.getByLabel('Replace scores').check()
    await button('Add').click()
    await page.getByText('mine: 1 score added, 1 replaced and 2 left unchanged.').waitFor()
    await button('Close').click()

    await button('Remove scores').click()
    await page.getByRole('combobox', { name: 'Column' }).selectOption('mine')
    await button('Remove').click()
    await button('Remove scores').waitFor({ state: 'detached' })

    await link('Export').click()
    const bundle = await save(link('Bundle (Zip)'))
    const imported = await researcher.call('/ratings?file=bundle.zip', bundle)
    await page.goto(`${project}/ratings/${imported.id}`)
    await page.getByText('as in their bundle, with z-scores per rater').waitFor()
    await page.getByText('Mean ratings as z-scores per rater, with').waitFor()
    await link('As rated').click()
    await page.getByText('Mean ratings from 1 to 5, with').waitFor()
  })

  it('in mined pairs: the cuts, which pairs were mined, and their articles', async () => {
    const ended = ({ id }) => waitFor('the batch', async () => (await researcher.batch(id)).status !== 'running')
    const articles = [1, 1, 2].map((hour, at) =>
      JSON.stringify({ id: `news-${at}`, text: `Der Zug kommt ${'sehr '.repeat(at)}spät, um ${hour + 10} Uhr.` }),
    )
    const from = await researcher.call('/datasets?file=articles.jsonl&lang=de', csv(...articles))
    const model = path.join(packageRoot, 'inference/metrics/neural/fixtures/tiny/bert')
    const options = { model, filter: false, clean: false, threshold: 0.5 }
    const mining = await researcher.call(`/datasets/${from.id}/mine`, { options })
    const dataset = `/datasets/${mining.datasetId}`
    await ended(mining)
    await ended(await researcher.call(`${dataset}/generate`, { systems: [{ generator: 'copy' }] }))
    await ended(
      await researcher.call(`${dataset}/score`, { metrics: [{ name: 'fcs-fuzzy', options: { model: 'none' } }] }),
    )

    const kept = (pairs: number) => page.getByRole('status').getByText(`${pairs} of 3 pairs kept`).waitFor()
    const least = page.getByLabel('Facts, fuzzy, at least', { exact: true })
    await page.goto(`${project}/mining/${mining.datasetId}`)
    await kept(3)
    await least.fill('0.8')
    await least.fill('0.9')
    await link('Read them').click()
    await page.getByRole('definition').getByText('news-1', { exact: true }).waitFor()
    expect(await page.getByText('Copy of the source').count()).toBe(0)
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack()
      await kept(1)
      expect(await least.inputValue()).toBe('0.9')
    }
    await page.getByText('Only in the output: “12 Uhr”').waitFor()

    await button('Save as a data set').click()
    await page.getByRole('definition').getByText('news-1', { exact: true }).waitFor()
    const saved = await text(await researcher.download(`/datasets/${page.url().split('/').at(-1)}/export/pairs`))
    expect(saved.trim().split('\n')).toEqual([
      expect.stringContaining('source_article,output_article'),
      expect.stringContaining('news-0,news-1'),
    ])
  })
})
