import type { Browser, Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { answer, mockEndpoint } from '@/inference/chat/testing/mock-endpoint'
import { openBrowser, pageOf, violations } from '@/scripts/dev/testing/browser'
import { lacks } from '@/scripts/dev/testing/needs'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer, waitFor, type TestServer } from '@/scripts/dev/testing/server'

const pairs = [1, 2, 3].flatMap((item) =>
  ['a', 'b'].map((system) => ({ item, system, source: `Ship ${item} left.`, output: `Boat ${item}${system} left.` })),
)

describe.skipIf(await lacks('browser'))('the pages of batches and data sets', () => {
  let server: TestServer
  let endpoint: Awaited<ReturnType<typeof mockEndpoint>>
  let browser: Browser
  let page: Page
  let researcher: Researcher
  let project: string
  /** A text to reply with, a status to fail with, or nothing to keep the request waiting. */
  let reply: (prompt: string) => string | number | undefined

  beforeAll(async () => {
    endpoint = await mockEndpoint(({ prompt }, response) => {
      const said = reply(prompt)
      if (typeof said === 'string') answer(response, said)
      else if (said) response.writeHead(said).end(JSON.stringify({ error: { message: 'Refused' } }))
    })
    server = await startServer({
      database: 'embedded',
      env: { PARAPANEL_LLM_URL: endpoint.url, PARAPANEL_LLM_MODEL: 'mock' },
    })
    researcher = await Researcher.setUp(server)
    project = researcher.projectUrl.replace('/api/v1', '')
    browser = await openBrowser()
    page = await pageOf(browser, server.url, researcher)
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
    await endpoint?.close()
  })

  const see = (text: string | RegExp) => page.getByText(text).first().waitFor()
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const open = (path: string) => page.goto(project + path, { waitUntil: 'networkidle' })
  const ended = (id: string) => waitFor('a batch', async () => (await researcher.batch(id)).status !== 'running')
  async function upload(name: string) {
    const { id, batchId } = await researcher.call(`/datasets?file=${name}.json`, Buffer.from(JSON.stringify(pairs)))
    await ended(batchId)
    return id
  }
  async function judge(datasetId: string, question: string) {
    const metrics = [{ name: 'llm-judge', options: { question } }]
    const { id } = await researcher.call(`/datasets/${datasetId}/score`, { metrics })
    await ended(id)
    return id
  }

  it('says what a batch lacks and why, retries it, and keeps the scores of each question', async () => {
    const datasetId = await upload('judged')
    reply = (prompt) => (prompt.includes('Ship 1') ? 400 : '4')
    await open(`/batches/${await judge(datasetId, 'Is it good?')}`)
    await see('Done, with gaps')
    await see('LLM judge: 2 of 6 pairs got no score.')
    await see(/2 pairs: .*400/)
    await button('Retry').waitFor()

    await open('/batches')
    await see(/2 of 6 pairs got no score.*400/)
    reply = () => '4'
    await button('Retry').click()
    await page.getByText('Done', { exact: true }).nth(1).waitFor()

    reply = () => 401
    await judge(datasetId, 'Is it short?')
    await open(`/data/${datasetId}`)
    await see(/6 of 6 pairs got no score.*401/)
    const systems = page.getByRole('table')
    const variant = (question: string) =>
      page.getByRole('list', { name: 'Options of the scores' }).getByRole('listitem').filter({ hasText: question })
    expect(await systems.innerText()).toMatch(/\b4\.0/)
    expect(await variant('Is it good?').innerText()).toContain('Shown')

    reply = () => '2'
    await button('Retry').click()
    await variant('Is it short?').getByText('Shown').waitFor()
    await expect.poll(() => systems.innerText(), { timeout: 30_000 }).not.toMatch(/\b4\.0/)
    expect(await violations(page)).toEqual([])
    await variant('Is it good?').getByRole('button', { name: 'Show these scores' }).click()
    await systems.getByText('4.000', { exact: true }).first().waitFor()
  })

  it('names the stage that its bar measures', async () => {
    reply = () => undefined
    const { id: datasetId } = await researcher.call('/datasets?file=texts.txt', Buffer.from('Ship 1 left.'))
    const { id } = await researcher.call(`/datasets/${datasetId}/generate`, { systems: [{ generator: 'llm' }] })
    await open(`/batches/${id}`)
    await page.getByRole('progressbar', { name: 'Stage 1 of 2: Generate' }).waitFor({ state: 'attached' })
    await button('Cancel').click()
    await button('Resume').waitFor()
    expect((await researcher.call(`/datasets/${datasetId}`)).systems).toEqual([])
  })

  it('asks what plain lines are, and removes sources that were added by mistake', async () => {
    const datasetId = await upload('uploaded')
    async function choose() {
      await open('/data/upload')
      const buffer = Buffer.from('First line.\nSecond line.\nThird line.\n')
      await page.locator('input[type=file]').setInputFiles({ name: 'c.txt', mimeType: 'text/plain', buffer })
      await page.getByLabel('Data set', { exact: true }).selectOption(datasetId)
    }
    await choose()
    expect(await page.getByLabel('Further sources').evaluate((radio) => radio.checkValidity())).toBe(false)
    await page.getByLabel('Further sources').check()
    await see('The texts become new sources, after the 3 sources of “uploaded”.')
    await button('Import').click()
    await page.getByRole('link', { name: 'See or remove the new sources' }).click()
    await button('Remove item 4').click()
    await page.getByLabel('Number of sources').fill('3')
    await button('Remove').click()
    await button('Remove item 1').waitFor()

    await choose()
    await page.getByLabel('A system’s outputs for the 3 sources').check()
    await see('No source is added.')
    await button('Import').click()
    await see('3 sources · 3 systems')
  })

  it('takes a column per system with references and own scores, filters by a column, and makes the table', async () => {
    const rows = Array.from(
      { length: 12 },
      (_, at) =>
        `Ship ${at} left.,Boat ${at} left.,It sank.,Boat ${at} left.,${at < 3 ? 'news' : 'web'},0.25,0.${at + 60}`,
    )
    const buffer = Buffer.from(['source,good,poor,reference,domain,good_errors,poor_errors', ...rows].join('\n'))
    await open('/data/upload')
    await page.getByLabel('File', { exact: true }).setInputFiles({ name: 'wide.csv', mimeType: 'text/csv', buffer })
    await page.getByLabel('Output column').selectOption({ label: 'A column for each system…' })
    for (const name of ['good', 'poor']) await page.getByRole('checkbox', { name, exact: true }).check()
    await see('with 12 sources and 2 systems (good, poor)')
    await page
      .getByRole('combobox', { name: 'errors', exact: true })
      .selectOption({ label: 'Own score, lower is better' })
    await button('Import').click()
    await see('Your own scores, better when lower: "errors". Kept as extra columns: "domain".')

    await button('Filter by column').click()
    await page.getByLabel('Value').selectOption('news')
    await button('Apply').click()
    await see('6 of 24 pairs match.')
    await page.getByRole('link', { name: 'Study these pairs' }).click()
    await see('only outputs with domain “news”')
    await page.goBack()

    await page.getByRole('link', { name: 'Table for a paper' }).click()
    await button('Score the sources').click()
    await page.getByRole('rowheader', { name: 'Source', exact: true }).waitFor()
    await page.getByLabel('Test against').selectOption('poor')
    await page.getByRole('cell', { name: /^0\.250 ?\*$/ }).waitFor()
  })

  it('shows how an import ended whose reply never reached the page', async () => {
    await researcher.call('/datasets?file=lost.csv&keepOutcome=true', Buffer.from('source,output\n,x')).catch(() => {})
    await open('/data/upload')
    await see('Nothing was imported from lost.csv')
    await open('/data/upload')
    expect(await page.getByText('lost.csv').count()).toBe(0)
  })

  it('carries the filters into a study, says which it cannot, and follows a renamed system', async () => {
    const datasetId = await upload('studied')
    await open(`/data/${datasetId}?system=b&range=self-bleu:..90&search=ship`)
    await page.getByRole('link', { name: 'Study this score range' }).click()
    await see('only outputs of b with self-bleu at most 90')
    await see('A study cannot keep the search')
    await button('Create the draft').click()
    await page.waitForURL(/studies\/[\da-f-]{36}/)
    const study = page.url().slice(project.length)

    await open(`/data/${datasetId}`)
    await button('Rename b').click()
    await page.getByLabel('New name').fill('better')
    await button('Rename system').click()
    await button('Rename better').waitFor()
    expect((await researcher.call(study)).design.sample).toMatchObject({
      systems: ['better'],
      filters: [{ metric: 'self-bleu', min: null, max: 90 }],
    })
  })
})
