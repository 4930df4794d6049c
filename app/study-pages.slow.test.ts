import { readFile } from 'node:fs/promises'
import { chromium } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { chromiumPath, lacks } from '@/scripts/dev/testing/needs'
import { startServer } from '@/scripts/dev/testing/server'
import { views } from './projects/[projectId]/_results/view'
import { Client } from './testing/client'

const scale = (name, min, max, labels) => ({ name, label: name, question: 'How is it?', min, max, labels })
const slider = (name) => scale(name, 0, 100, { 0: 'None', 25: 'Little', 100: 'All' })
const buttons = (name, min, words) =>
  scale(name, min, min + words.length - 1, Object.fromEntries(words.map((word, at) => [min + at, word])))
const signed = buttons('change', -2, ['Much harder', 'Harder', 'The same', 'Simpler', 'Much simpler'])

describe.skipIf(await lacks('browser'))('the pages of a study', () => {
  let server, browser, owner, project, datasetId
  const errors = []

  beforeAll(async () => {
    server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    browser = await chromium.launch({ executablePath: chromiumPath() })
    owner = await new Client(server.url).signUp(server.setupLink, 'owner@example.org')
    project = `/projects/${(await owner.api('POST', '/projects', { name: 'Simulated' })).id}`
    datasetId = await upload('en')
  })
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close()
    expect(errors.splice(0)).toEqual([])
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
  })

  async function upload(lang) {
    const lines = [1, 2].flatMap((item) =>
      ['ash', 'birch', 'cedar'].map((system) =>
        JSON.stringify({
          item,
          system,
          source: `Source ${item} goes on. `.repeat(30),
          output: `Text ${item} ${system}`,
        }),
      ),
    )
    return (await owner.api('POST', `${project}/datasets?file=${lang}.jsonl&lang=${lang}`, lines.join('\n'))).id
  }
  const draft = async (design = {}) =>
    `${project}/studies/${(await owner.api('POST', `${project}/studies`, { datasetId, protocol: 'blank', design })).id}`
  const designOf = async (study) => (await owner.api('GET', study)).design
  async function launch(design) {
    const study = await draft(design)
    await owner.api('POST', `${study}/launch`)
    return { study, link: (await owner.api('POST', `${study}/raters`, { names: ['Simulated'] })).items[0].link }
  }

  const signIn = (context) =>
    context.addCookies(
      owner.headers.cookie.split('; ').map((cookie) => {
        const [name, value] = cookie.split('=')
        return { name, value, url: server.url }
      }),
    )
  async function visitor(options = {}) {
    const context = await browser.newContext({ baseURL: server.url, ...options })
    context.setDefaultTimeout(30_000)
    context.on('weberror', (error) => errors.push(error.error().message))
    return context.newPage()
  }
  async function member(address) {
    const page = await visitor()
    await signIn(page.context())
    return open(page, address)
  }
  /** What is typed before React has taken over a page is not seen by it. */
  async function open(page, address) {
    await page.goto(address)
    const control = page.locator('main :is(button, a)').last()
    const taken = () => control.evaluate((element) => Object.keys(element).some((key) => key.startsWith('__react')))
    await expect.poll(taken, { timeout: 30_000 }).toBe(true)
    return page
  }
  const button = (page, name) => page.getByRole('button', { name, exact: true })
  const field = (page, label) => page.getByLabel(label, { exact: true })
  const see = (page, text) => page.getByText(text).first().waitFor()
  async function rater(link, options) {
    const page = await visitor(options)
    await page.goto(link)
    await page.locator('[type=submit]').click()
    await page.locator('[data-screen]').waitFor()
    return page
  }
  /** Where a point's mark stands along the thumb's way, from 0 to 1. */
  async function placeOfMark(page, point) {
    const [low, mark, high] = await Promise.all(
      [0, point, 100].map((each) => page.locator(`[data-mark="${each}"]`).first().boundingBox()),
    )
    return (mark.x - low.x) / (high.x - low.x)
  }

  describe('the designer', () => {
    test('shows all the words that a slider’s raters get, each at its point', async () => {
      const study = await draft()
      const page = await member(`${study}/design`)
      await field(page, 'Highest').fill('100')
      expect(await field(page, 'Words for 3').inputValue()).toBe('Fair')
      await button(page, 'Remove the words between the ends').click()
      await field(page, 'Lowest').fill('0')
      await field(page, 'Words for 1').fill('')
      await field(page, 'Another point').fill('25')
      await button(page, 'Give it words').click()
      const { labels } = slider('')
      for (const point in labels) await field(page, `Words for ${point}`).fill(labels[point])
      expect(await placeOfMark(page, 25)).toBeCloseTo(0.25)
      await button(page, 'Save the design').click()
      await page.waitForURL(study)
      expect((await designOf(study)).criteria[0].labels).toEqual(labels)
    })

    test('keeps changes through Back, a reload and a lost session, and puts them in a file and a copy', async () => {
      const study = await draft({ title: 'Before' })
      const page = await member(study)
      await page.getByRole('link', { name: 'Design', exact: true }).click()
      await field(page, 'Title').fill('After')
      await page.goBack()
      await see(page, 'The study would be launched without them.')
      await page.goForward()
      await button(page, 'Restore them').click()
      await page.context().clearCookies()
      await button(page, 'Save the design').click()
      await see(page, 'you are signed out')
      await signIn(page.context())
      await page.reload()
      await button(page, 'Restore them').click()
      expect(await button(page, 'Restore them').count()).toBe(0)

      const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('Save as a file').click()])
      expect(JSON.parse(await readFile(await file.path(), 'utf8'))).toEqual({
        ...(await designOf(study)),
        title: 'After',
      })
      await button(page, 'Make a copy with these changes').click()
      await see(page, 'New study (copy)')
      expect((await designOf(new URL('.', page.url()).pathname.slice(0, -1))).title).toBe('After')
      expect((await designOf(study)).title).toBe('Before')
    })

    test('refuses the second of two tabs’ saves, and keeps both designs', async () => {
      const study = await draft()
      const first = await member(`${study}/design`)
      const second = await open(await first.context().newPage(), `${study}/design`)
      await field(second, 'Title').fill('Second')
      await see(first, 'You have changes from another tab')
      await field(first, 'Title').fill('First')
      await button(first, 'Save the design').click()
      await first.waitForURL(study)
      await button(second, 'Save the design').click()
      await button(second, 'Save mine as a new draft').click()
      await see(second, 'New study (copy)')
      expect(await field(second, 'Title').inputValue()).toBe('Second')
      const design = await designOf(study)
      expect(design.title).toBe('First')

      await owner.api('PUT', study, { design: { ...design, title: 'By a script that sends no version' } })
      expect((await designOf(study)).title).toMatch(/^By a script/)
    })

    test('lets a new study’s language follow its data set', async () => {
      const german = await upload('de')
      const page = await member(`${project}/studies/new?dataset=${datasetId}`)
      const language = field(page, 'Language of the rating pages')
      expect(await language.inputValue()).toBe('en')
      await field(page, 'Data set').selectOption(german)
      expect(await language.inputValue()).toBe('de')
    })

    test('asks before it replaces a rater’s link', async () => {
      const { study, link } = await launch()
      const present = async () => (await owner.api('GET', `${study}/raters`)).items[0].link
      const page = await member(`${study}/raters`)
      await button(page, 'Manage Simulated').click()
      await button(page, 'New link').click()
      await button(page, 'Replace the link').waitFor()
      expect(await present()).toBe(link)
      await button(page, 'Replace the link').click()
      await expect.poll(present, { timeout: 30_000 }).not.toBe(link)
    })
  })

  describe('a rater', () => {
    test('gets the numbers that they type, and is told the range', async () => {
      const page = await rater((await launch({ criteria: [slider('first'), signed, slider('last')] })).link)
      const numbers = () => page.getByRole('spinbutton').evaluateAll((boxes) => boxes.map(({ value }) => value))
      expect(await placeOfMark(page, 25)).toBeCloseTo(0.25)
      for (const key of ['7', 'Tab', '-', '2', '7', 'Tab', '4']) await page.keyboard.press(key)
      expect(await numbers()).toEqual(['7', '4'])
      expect(await page.getByRole('radio', { checked: true }).inputValue()).toBe('-2')
      await page.keyboard.type('00\n')
      await see(page, 'Enter a whole number from 0 to 100.')
      await see(page, 'One question is still open.')
    })

    test('keeps what they wrote through a reload, and a correction replaces their comment', async () => {
      const { study, link } = await launch({ layout: 'side-by-side', questionnaire: [{ question: 'Your field?' }] })
      const page = await visitor()
      const remarks = async () => (await owner.api('GET', `${study}/remarks`)).items.map(({ comment }) => comment)
      async function write(label, text) {
        await field(page, label).fill(text)
        await page.reload()
        expect(await page.getByRole('textbox', { name: label }).inputValue()).toBe(text)
      }
      async function correct(comment) {
        await page.getByRole('button', { name: 'Progress' }).click()
        await button(page, 'Change').click()
        await page.getByRole('textbox').fill(comment)
        await page.reload()
        await button(page, 'Submit').click()
        await button(page, 'Skip').waitFor()
      }
      await page.goto(link)
      await write('Your field?', 'Botany')
      await button(page, 'Start rating').click()
      await page.locator('[data-screen]').waitFor()
      await page.keyboard.type('123')
      await button(page, 'Comment').click()
      await write('Your comment for the researchers', 'Version C is odd')
      const third = await page.getByRole('region', { name: 'Version C' }).locator('[translate]').innerText()
      await button(page, 'Submit').click()
      await see(page, '1 done')

      await correct('Version C is fine')
      expect(await remarks()).toEqual(['Version C is fine'])
      const comments = await member(`${study}/comments`)
      expect(await comments.locator('main li > div').nth(3).innerText()).toMatch(
        new RegExp(`^Version C · ${third.split(' ').at(-1)}\\s+${third}\\s+Quality\\s+3`),
      )
      await correct('')
      expect(await remarks()).toEqual([])

      await button(page, 'Skip').click()
      await write('Or in your own words', 'Too long')
    })

    test('can work on a narrow phone, in German', async () => {
      const words = ['Überhaupt nicht einverstanden', 'Nein', 'Eher nicht', 'Unentschieden', 'Eher', 'Ja', 'Völlig']
      const source = 'Ein Satz zum Üben. '.repeat(30)
      const practice = [{ source, output: 'Eins', others: ['Zwei'], expect: [{ criterion: 'wie', min: 1, max: 7 }] }]
      const criteria = [slider('nah'), buttons('wie', 1, words)]
      const { link } = await launch({ language: 'de', layout: 'side-by-side', criteria, practice })
      const page = await rater(link, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true })

      const original = page.getByRole('region', { name: 'Original' })
      const hidden = () => original.evaluate((box) => box.scrollHeight - box.clientHeight)
      const folded = await hidden()
      await button(page, 'Mehr vom Original zeigen').tap()
      expect(await hidden()).toBeLessThan(folded)
      await button(page, 'Weniger zeigen').tap()

      const sizes = await page
        .locator('label:has([type=radio])')
        .evaluateAll((labels) => labels.map(({ offsetWidth, offsetHeight }) => `${offsetWidth} ${offsetHeight}`))
      expect(new Set(sizes).size).toBe(1)
      for (const version of await page.getByRole('region', { name: 'Fassung' }).all()) {
        await version.getByRole('slider').tap()
        expect(await version.getByRole('spinbutton').inputValue()).toBe('50')
        await version.getByRole('radio', { name: 'Völlig' }).tap()
      }
      const submit = await button(page, 'Absenden').boundingBox()
      expect(submit.x + submit.width).toBeLessThanOrEqual(360 - 12)
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360)

      // With the page's timers held, the second tap comes straight after the feedback, however slow this machine is.
      await page.clock.install({ time: 0 })
      await page.clock.pauseAt(3_600_000)
      const tap = () => page.touchscreen.tap(submit.x + submit.width - 20, submit.y + 20)
      let askedForNext = false
      page.on('request', (request) => (askedForNext ||= request.url().endsWith('/rate/next')))
      await tap()
      await see(page, 'Gut eingeschätzt')
      await tap()
      await page.clock.resume()
      await button(page, 'Weiter').tap({ trial: true })
      expect(askedForNext).toBe(false)
      await tap()
      await button(page, 'Absenden').waitFor()
    })

    test('is told that their answer waits while the server is too busy, and it is stored once', async () => {
      const page = await rater((await launch()).link)
      const busy = { status: 429, json: { error: { message: 'Too many requests.' } } }
      await page.route('**/rate/screens/*', (route) => route.fulfill(busy))
      await page.keyboard.type('3\n')
      await see(page, 'Your answer is kept in this browser')
      await page.unrouteAll({ behavior: 'wait' })
      await see(page, 'The answer that was waiting has been saved.')
      await see(page, '1 done')
    })

    test('gets their screen and their draft back by itself after the page has failed', async () => {
      const page = await rater((await launch()).link)
      await page.keyboard.type('3')
      const broken = { json: { state: 'screen', done: 0, screen: {} } }
      await page.route('**/rate/next', (route) => route.fulfill(broken), { times: 1 })
      await page.reload()
      await see(page, 'This page keeps trying.')
      expect(await page.getByRole('radio', { checked: true }).inputValue()).toBe('3')
    })

    test('joins by the open link in spite of a server error and a lost connection', async () => {
      const { study } = await launch()
      const { link } = await owner.api('PUT', `${study}/open-link`, { enabled: true })
      const page = await visitor()
      const mishaps = [
        (route) => route.fulfill({ status: 500, json: { error: { message: 'Failed.' } } }),
        (route) => route.abort(),
      ]
      await page.route('**/api/v1/rate/join', (route) => mishaps.shift()?.(route) ?? route.continue())
      await page.goto(`${link}?PROLIFIC_PID=5f3c`)
      await see(page, 'This page keeps trying.')
      await button(page, 'Start rating').waitFor()
      expect(mishaps).toEqual([])
      expect(await page.getByRole('link', { name: 'Back to the study' }).count()).toBe(0)
    })
  })

  test('the example has something on every tab, and leads its rater back to the results', async () => {
    const example = `/projects/${(await owner.api('POST', '/example-project')).id}`
    const listed = async (list) => (await owner.api('GET', `${example}/${list}`)).items.map(({ id }) => id)
    await owner.awaitBatch(`${example}/batches/${await listed('batches')}`)
    const [running, closed, , lean] = (await listed('studies')).map((id) => `${example}/studies/${id}`)
    const results = [
      ...[running, closed, lean].map((study) => `${study}/results`),
      `${example}/ratings/${await listed('ratings')}`,
    ]

    // The server's HTML holds all that these pages say, and is much quicker to get than a browser's picture of it.
    for (const address of [
      ...[
        '',
        '/data',
        ...(await listed('datasets')).map((id) => `/data/${id}`),
        '/batches',
        '/studies',
        '/ratings',
        '/team',
        '/settings',
      ].map((tab) => example + tab),
      `${lean}/design`,
      lean,
      ...[running, closed].flatMap((study) => ['', '/design', '/raters', '/comments'].map((tab) => study + tab)),
      ...results.flatMap((page) => Object.keys(views).map((view) => `${page}?view=${view}`)),
    ]) {
      const response = await owner.fetch('GET', address)
      expect(response.status, address).toBe(200)
      const html = (await response.text()).replace(/<script.*?<\/script>|<!--.*?-->/gs, '')
      const wording = (pattern) => [...html.matchAll(pattern)].map(([part]) => part.replace(/<.*?>/g, ''))
      const warnings = wording(/<div role="(status|alert)"[^>]*bg-(warn|bad)-soft.*?<\/div>/gs)
      const simulated = expect.stringMatching(/^Simulated ratings\.[^.]*\.$/)
      expect.soft(warnings, address).toEqual(address.includes('view=') ? [simulated] : [])
      expect.soft(wording(/>(undefined: |No [\w ]+ (yet|imported)<|No automatic scores)[^<]*/g), address).toEqual([])
    }

    const page = await member(running)
    await button(page, 'Rate it yourself').click()
    await button(page, 'Become a rater').click()
    await button(page, 'Start rating').click()
    for (let done = 0; done < 8; done++) {
      await see(page, `${done} done`)
      await page.keyboard.type(`${'4'.repeat(await page.locator('fieldset').count())}\n`)
    }
    await page.getByRole('link', { name: 'See the results' }).click()
    await see(page, 'The ratings of 2 of the 3 raters')
    expect(await page.getByText('Partial data').count()).toBe(0)
  })
})
