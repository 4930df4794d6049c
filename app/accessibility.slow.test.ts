import path from 'node:path'
import axe from 'axe-core'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { exampleTexts } from '@/lib/example/texts'
import { chromiumPath, lacks } from '@/scripts/dev/testing/needs'
import { startServer } from '@/scripts/dev/testing/server'
import { views } from './projects/[projectId]/_results/view'
import { fillIn, populate, routesOf } from './testing/populate'

const MINING = '/projects/{projectId}/mining/{datasetId}'
const STUDY = '/projects/{projectId}/studies/{studyId}'

describe.skipIf(await lacks('browser'))('axe finds no serious fault, and nothing overflows a phone', async () => {
  let server, browser, page, world
  const errors = []

  beforeAll(async () => {
    server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    world = await populate(server)
    browser = await chromium.launch({ executablePath: chromiumPath() })
    page = await browser.newPage({ baseURL: server.url, extraHTTPHeaders: world.owner.headers })
    page.setDefaultTimeout(60_000)
    page.on('pageerror', (error) => errors.push(error.message))
    await page.addInitScript(axe.source)
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
  })

  /** Light on a desktop, and dark on a phone. With SCREENSHOTS naming a folder, it saves what it sees. */
  async function inspect(name) {
    for (const [colorScheme, width] of [
      ['light', 1280],
      ['dark', 390],
    ]) {
      await page.emulateMedia({ colorScheme })
      await page.setViewportSize({ width, height: 850 })
      const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })')
      const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))
      expect
        .soft(
          serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].any[0]?.message ?? ''}`),
          `${name}, ${colorScheme}`,
        )
        .toEqual([])
      expect
        .soft(await page.evaluate('document.documentElement.scrollWidth'), `${name} overflows`)
        .toBeLessThanOrEqual(width)
      if (process.env.SCREENSHOTS)
        await page.screenshot({
          path: path.join(process.env.SCREENSHOTS, `${name.replace(/\{\w+\}/g, '').replace(/\W+/g, '-')}-${width}.png`),
          fullPage: true,
        })
    }
    expect(errors.splice(0)).toEqual([])
  }

  async function open(pattern, ids = {}) {
    const token = pattern.startsWith('/welcome')
      ? world.invitationToken
      : pattern.includes('join')
        ? world.openToken
        : pattern.startsWith('/adjudicate')
          ? world.adjudicatorToken
          : world.raterToken
    const response = await page.goto(fillIn(pattern, { ...world.ids, token, ...ids }), { waitUntil: 'networkidle' })
    expect(response.status()).toBe(200)
  }

  const results = Object.keys(views)
    .slice(1)
    .map((view) => `${STUDY}/results?view=${view}`)
  test.each([...routesOf('page.tsx').filter((route) => route !== MINING), ...results])('%s', async (route) => {
    await open(route)
    await inspect(route)
  })

  test.each([STUDY, `${STUDY}/design`, `${STUDY}/raters`])('%s of a draft', async (route) => {
    await open(route, { studyId: world.draftId })
    await inspect(`${route} draft`)
  })

  test('a rater’s screens, dialogs and last page', async () => {
    await open('/rate/{token}')
    await page.getByRole('button', { name: 'Start rating' }).click()
    for (let done = 0, inspected = new Set(); ; done++) {
      await page.getByText(`${done} done`, { exact: true }).waitFor()
      const questions = await page.locator('fieldset').count()
      if (questions > 0) await page.keyboard.type('4')
      if (!inspected.has(questions)) await inspect(`rating with ${questions} questions`)
      inspected.add(questions)
      if (questions === 0) break
      await page.keyboard.type(`${'2'.repeat(questions - 1)}\n`)
    }
    await page.getByRole('button', { name: 'Progress' }).click()
    await page.getByText('Your latest answers').waitFor()
    await inspect('rating progress')
  })

  test('a screen with a slider and a scale with negative points', async () => {
    const labels = { '-2': 'Much harder', '-1': 'Harder', 0: 'The same', 1: 'Simpler', 2: 'Much simpler' }
    const criteria = [
      {
        name: 'similarity',
        label: 'Similarity',
        question: 'How close is the meaning?',
        min: 0,
        max: 100,
        labels: { 0: 'Unrelated', 100: 'The same' },
      },
      { name: 'simplicity', label: 'Simplicity', question: 'Is it easier to read?', min: -2, max: 2, labels },
    ]
    const { projectId, datasetId } = world.ids
    const { id } = await world.owner.api('POST', `/projects/${projectId}/studies`, {
      datasetId,
      protocol: 'blank',
      design: { criteria, highlightDifferences: true },
    })
    await open('/preview/{projectId}/{studyId}', { studyId: id })
    await page.getByRole('button', { name: 'Start rating' }).click()
    await page.getByRole('slider').waitFor()
    for (const key of ['7', '5', 'Tab', '-', '2']) await page.keyboard.press(key)
    expect(await page.getByRole('slider').inputValue()).toBe('75')
    expect(await page.getByRole('radio', { name: 'Much harder' }).isChecked()).toBe(true)
    await inspect('rating with a slider')
  })

  test('the score form, with a study’s question for the judge', async () => {
    await open('/projects/{projectId}/batches/score')
    await page.getByLabel('LLM judge', { exact: true }).check()
    await page.getByLabel('Ask the judge').selectOption({ label: 'Example for you to rate: Coherence' })
    await page.getByText('Options of LLM judge').click()
    expect(await page.getByLabel('Words for the points').inputValue()).toBe(
      'Unreadable\nHard to follow\nBumpy\nGood\nFlawless',
    )
    expect(await page.getByLabel('Show the source').isChecked()).toBe(false)
    await inspect('judge')
  })

  test.skipIf(await lacks('hub'))(MINING, async () => {
    const project = `/projects/${world.ids.projectId}`
    const articles = exampleTexts.flatMap(({ source, cautious, bold }) =>
      [source, cautious, bold].map((text) => JSON.stringify({ text })),
    )
    const { id } = await world.owner.api('POST', `${project}/datasets?file=articles.jsonl`, articles.join('\n'))
    const options = { model: 'sentence-transformers/all-MiniLM-L6-v2', threshold: 0.7, filter: false }
    const batch = await world.owner.api('POST', `${project}/datasets/${id}/mine`, { options })
    await world.owner.awaitBatch(`${project}/batches/${batch.id}`)
    await open(MINING, { datasetId: batch.datasetId })
    await inspect(MINING)
  })
})
