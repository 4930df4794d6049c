import path from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { openBrowser, pageOf, violations } from '@/scripts/dev/testing/browser'
import { lacks } from '@/scripts/dev/testing/needs'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer } from '@/scripts/dev/testing/server'
import { bearer, Client, tokenIn } from '../testing/client'

const ask = (name, settings) => ({ name, label: name, question: 'What do you say?', ...settings })
const points = { min: 1, max: 5, labels: { 1: 'Very poor', 2: 'Poor', 3: 'Fair', 4: 'Good', 5: 'Very good' } }
const phone = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' }

describe.skipIf(await lacks('browser'))('adjudication', () => {
  let server, browser, researcher
  const errors = []

  beforeAll(async () => {
    server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    researcher = await Researcher.setUp(server)
    browser = await openBrowser()
  })
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close()
    expect(errors.splice(0)).toEqual([])
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
  })

  /** A study in a new project, which two simulated raters have rated. `answer` gets an output and the rater's number. */
  async function ratedStudy(pairs, criteria, answer) {
    researcher = await researcher.inNewProject('Simulated')
    const { id: datasetId } = await researcher.upload('texts', pairs)
    const design = { criteria, ratersPerItem: 2, guidelines: 'Read both texts.' }
    const study = `/studies/${(await researcher.call('/studies', { datasetId, protocol: 'blank', design })).id}`
    await researcher.call(`${study}/launch`, {})
    const { items } = await researcher.call(`${study}/raters`, { names: ['Simulated 1', 'Simulated 2'] })
    for (const [at, { link }] of items.entries()) {
      const rater = new Client(server.url, bearer(tokenIn(link)))
      for (let step = await rater.api('POST', '/rate/begin', {}); step.state === 'screen';) {
        const { id, outputs, criteria: asked } = step.screen
        const answers = outputs.map((output) =>
          Object.fromEntries(asked.map((name) => [name, answer(output, at)[name]])),
        )
        step = (await rater.api('POST', `/rate/screens/${id}`, { key: id, answers })).next
      }
    }
    return study
  }

  async function visit(page, address) {
    page.setDefaultTimeout(60_000)
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(address, { waitUntil: 'networkidle' })
    return page
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click()
  const see = (page, words) => page.getByText(words).first().waitFor()
  const reasonOn = (page) => page.getByLabel('Your reason')

  async function goldLabels(study) {
    const lines = await text(await researcher.download(`${study}/gold-labels/file?format=jsonl`))
    return lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  }

  /** With SCREENSHOTS naming a folder, it saves what it sees. */
  async function inspect(page, name) {
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true })
    expect.soft(await violations(page), name).toEqual([])
    expect.soft(await page.evaluate('document.documentElement.scrollWidth'), name).toBe(page.viewportSize().width)
  }

  test('an expert works through a queue beside a researcher, and the decisions become practice', async () => {
    const ratings = { 'It snows.': [1, 5], 'It is wet.': [1, 4], 'Rain falls.': [3, 4], 'It is raining.': [5, 5] }
    const pairs = Object.keys(ratings).map((output, item) => ({
      source: `It rains on day ${item}.`,
      output,
      system: 'secret',
    }))
    const study = await ratedStudy(pairs, [ask('meaning', points)], (output, rater) => ({
      meaning: ratings[output][rater],
    }))
    const tab = `${researcher.projectUrl.replace('/api/v1', '')}${study}/adjudication`
    const own = await visit(await pageOf(browser, server.url, researcher), tab)
    await see(own, '2 disputes to settle')
    await own.getByRole('slider').press('ArrowLeft')
    await see(own, '3 disputes to settle')
    await press(own, 'Invite an expert')
    await own.getByLabel('Name', { exact: true }).fill('Simulated expert 1')
    await press(own, 'Make their link')
    const link = await own.getByRole('textbox', { name: 'Link of Simulated expert 1' }).inputValue()

    const page = await visit(await browser.newPage(), link)
    await see(page, '3 disputes to settle')
    await inspect(page, 'overview')
    await page.keyboard.press('Enter')
    await see(page, 'It snows.')
    expect(await page.content()).not.toMatch(/secret|Simulated|projects\//)
    expect(await page.getByRole('radio', { checked: true }).count()).toBe(0)
    await page.keyboard.type('1\n')
    await see(page, 'Say in a few words why')
    await page.keyboard.type('Snow is no rain')
    await page.reload()
    expect(await reasonOn(page).inputValue()).toBe('Snow is no rain')
    expect(await page.getByRole('radio', { name: 'Very poor' }).isChecked()).toBe(true)
    await inspect(page, 'dispute')

    await page.context().setOffline(true)
    await reasonOn(page).press('Enter')
    await see(page, 'What you entered stays here.')
    await page.context().setOffline(false)
    await reasonOn(page).press('Enter')
    await see(page, 'It is wet.')
    await page.keyboard.type('2Too vague.')

    // Back leads to the decision, which can be changed. What was typed for the next dispute is still there afterwards.
    await page.goBack()
    await see(page, '1 decision so far')
    await reasonOn(page).fill('Snow is not rain.')
    await reasonOn(page).press('Enter')
    await see(page, 'It is wet.')
    expect(await reasonOn(page).inputValue()).toBe('Too vague.')

    // The researcher is steered past the dispute that the expert is at, and then decides that one too.
    await press(own, 'Adjudicate')
    await press(own, 'Go on')
    await see(own, 'Rain falls.')
    await own.keyboard.type('4Nearly the same.\n')
    await see(own, 'Another adjudicator has this dispute open too.')
    await own.keyboard.type('3It follows.\n')
    await see(own, 'All disputes are settled')
    await reasonOn(page).press('Enter')
    await see(page, 'decided by someone else')
    await see(page, 'It follows.')
    await inspect(page, 'overtaken')
    await press(page, 'Replace')
    await see(page, 'All disputes are settled')
    await page.getByRole('link', { name: 'Decided (3)' }).click()
    await see(page, 'Snow is not rain.')
    await inspect(page, 'decided')

    const byOutput = Object.fromEntries((await goldLabels(study)).map((row) => [row.output, row]))
    expect(byOutput).toMatchObject({
      'It snows.': { label: 1, status: 'adjudicated', reason: 'Snow is not rain.', revision: 2 },
      'It is wet.': { label: 2, reason: 'Too vague.', adjudicator_role: 'expert', revision: 2 },
      'Rain falls.': { label: 4, adjudicator_role: 'researcher' },
      'It is raining.': { label: 5, status: 'agreed' },
    })

    await own.getByRole('link', { name: 'Back to the study' }).click()
    await own.waitForLoadState('networkidle')
    await own.getByLabel('meaning: 1 · Very poor').check()
    await inspect(own, 'tab')
    await press(own, 'Use 1 item…')
    await press(own, 'Add them')
    const design = await own.getByRole('link', { name: 'Open its design' }).getAttribute('href')
    expect((await researcher.call(/\/studies\/[^/]+/.exec(design)[0])).design.practice).toMatchObject([
      { output: 'It snows.', expect: [{ min: 1, max: 2 }], feedback: 'meaning: Snow is not rain.' },
    ])

    await own.getByRole('listitem').filter({ hasText: 'Simulated expert 1' }).getByText('Withdraw link').click()
    await press(own, 'Withdraw the link')
    await see(own, 'link withdrawn')
    await page.reload()
    await see(page, 'This link does not work')
  })

  test('every other kind of question, on a phone', async () => {
    const outputs = ['The train goes at nine.', 'Train the leaves.', 'At eight, the train departs.']
    const pairs = outputs.map((output, system) => ({
      item: '1',
      system: `s${system}`,
      source: 'The train leaves at eight.',
      output,
    }))
    const criteria = [
      ask('same', { kind: 'category', choices: [{ label: 'Yes' }, { label: 'No' }] }),
      ask('errors', { kind: 'spans' }),
      ask('mended', { kind: 'text', correction: true }),
      ask('order', { kind: 'comparison', form: 'ranking' }),
    ]
    const mark = { side: 'output', start: 18, end: 22, severity: 'major' }
    const study = await ratedStudy(pairs, criteria, (output, rater) => {
      const order = rater === 0 ? 1 + outputs.indexOf(output) : 3 - outputs.indexOf(output)
      return rater === 0 && output === outputs[0]
        ? { order, same: ['No'], errors: [mark], mended: 'The train departs at eight.' }
        : { order, same: ['Yes'], errors: [], mended: output }
    })
    const { link } = await researcher.call(`${study}/adjudicators`, { expert: 'Simulated expert 1' })
    const page = await visit(await browser.newPage(phone), link)
    await press(page, 'Start')
    const take = (words) => page.getByRole('listitem').filter({ hasText: words }).getByText('Use this').click()
    const answer = {
      same: () => page.keyboard.press('2'),
      errors: () => take('nine'),
      mended: () => take('eight'),
      order: async () => {
        const shown = await Promise.all(
          ['A', 'B', 'C'].map((letter) => page.getByRole('region', { name: `Version ${letter}` }).innerText()),
        )
        await page.keyboard.type(
          [2, 0, 1].map((at) => 1 + shown.findIndex((each) => each.includes(outputs[at]))).join(''),
        )
      },
    }
    for (let decided = 0; decided < criteria.length; decided++) {
      await see(page, `${decided} decided`)
      const name = (await page.locator('legend span').first().innerText()).slice(0, -1)
      await answer[name]()
      await reasonOn(page).fill(`About ${name}.`)
      await inspect(page, name)
      await press(page, 'Decide')
    }
    await see(page, 'All disputes are settled')
    const labels = (await goldLabels(study)).filter(({ status }) => status === 'adjudicated')
    expect(Object.fromEntries(labels.map(({ criterion, system, label }) => [`${criterion} ${system}`, label]))).toEqual(
      {
        'same s0': 'No',
        'errors s0': JSON.stringify([mark]),
        'mended s0': 'The train departs at eight.',
        'order s0': 2,
        'order s1': 3,
        'order s2': 1,
      },
    )
  })
})
