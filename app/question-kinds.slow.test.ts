import path from 'node:path'
import axe from 'axe-core'
import { chromium } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { chromiumPath, lacks } from '@/scripts/dev/testing/needs'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer } from '@/scripts/dev/testing/server'

const ask = (name, kind, settings) => ({ name, label: name, kind, question: 'What do you say?', ...settings })
const choices = (...labels) => labels.map((label) => ({ label }))
const phone = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' }
const touch = { ...phone, hasTouch: true, isMobile: true }

describe.skipIf(await lacks('browser'))('every kind of question', () => {
  let server, browser, researcher, page
  const errors = []

  beforeAll(async () => {
    server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    researcher = await Researcher.setUp(server)
    browser = await chromium.launch({ executablePath: chromiumPath() })
  })
  afterEach(async () => {
    await page?.context().close()
    expect(errors.splice(0)).toEqual([])
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
  })

  async function open(address, options) {
    page = await browser.newPage(options)
    page.setDefaultTimeout(30_000)
    page.on('pageerror', (error) => errors.push(error.message))
    await page.addInitScript(axe.source)
    await page.goto(address, { waitUntil: 'networkidle' })
  }

  /** A draft on one source, with a system for each output. Each test has a project, so that no source is known yet. */
  async function draft(outputs, design, { source = 'The train leaves at eight.', ...extras } = {}) {
    researcher = await researcher.inNewProject('Simulated')
    const pairs = outputs.map((output, system) => ({ item: '1', system: `s${system}`, source, output, ...extras }))
    const { id: datasetId } = await researcher.upload('texts', pairs)
    return `/studies/${(await researcher.call('/studies', { datasetId, protocol: 'blank', design })).id}`
  }

  async function rate(study, options) {
    await researcher.call(`${study}/launch`, {})
    const [{ link }] = (await researcher.call(`${study}/raters`, { names: ['Simulated'] })).items
    await open(link, options)
    await page.locator('[type=submit]').press('Enter')
    await page.locator('[data-screen]').waitFor()
  }

  /** The answers that the server holds for the only screen, in the order shown. */
  async function stored() {
    await page.locator('[data-screen]').waitFor({ state: 'detached' })
    const headers = { authorization: `Bearer ${page.url().split('/').at(-1)}` }
    const { recent } = await (await fetch(`${server.url}/api/v1/rate/progress`, { headers })).json()
    return recent[0].answers
  }

  async function press(keys) {
    for (const key of keys.split(' ')) await page.keyboard.press(key)
  }
  const button = (name) => page.getByRole('button', { name, exact: true })
  const word = (text) => page.locator('[data-start]').getByText(text, { exact: true })
  const see = (text) => page.getByText(text).first().waitFor()

  /** With SCREENSHOTS naming a folder, it saves what it sees. */
  async function inspect(name) {
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })')
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([])
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize().width)
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true })
  }

  test('two comparisons of a pair, by keyboard, after practice and with a correction', async () => {
    const criteria = [ask('meaning', 'comparison', { ties: true }), ask('fluency', 'comparison')]
    const expected = [{ criterion: 'fluency', place: 'best' }]
    const practice = [{ source: 'It rains.', output: 'It is raining.', others: ['Rains it.'], expect: expected }]
    await rate(await draft(['One', 'Two'], { criteria, practice }), phone)
    expect(await page.getByRole('radio', { checked: true }).count()).toBe(0)
    const goodIsA = (await page.getByRole('region', { name: 'Version A' }).innerText()).includes('raining')
    await press(`2 ${goodIsA ? 'b' : 'a'} Enter`)
    await see(`We would place version ${goodIsA ? 'A' : 'B'} higher.`)
    await button('Continue').click({ trial: true })
    await inspect('pair')
    await press('Enter')
    await button('Submit').waitFor()
    await press('2 2 Enter')
    expect(await stored()).toEqual([
      { meaning: 1, fluency: 2 },
      { meaning: 1, fluency: 1 },
    ])

    await page.getByRole('button', { name: 'Progress' }).press('Enter')
    await button('Change').press('Enter')
    await see('Changing an earlier answer')
    await press('3 Enter')
    expect((await stored()).map(({ meaning }) => meaning)).toEqual([2, 1])
  })

  test('the best and the worst, by keyboard', async () => {
    const criteria = [ask('best', 'comparison', { form: 'best-worst' })]
    await rate(await draft(['One', 'Two', 'Three', 'Four'], { criteria }), phone)
    await press('1 Enter')
    await see('One question is still open.')
    await press('Backspace 3 3 1')
    await inspect('best-worst')
    await press('Enter')
    expect((await stored()).map(({ best }) => best)).toEqual([4, null, 1, null])
  })

  test('a ranking with a tie, by keyboard and through a reload', async () => {
    const criteria = [ask('order', 'comparison', { form: 'ranking', ties: true })]
    await rate(await draft(['One', 'Two', 'Three', 'Four'], { criteria }), phone)
    await press('2 0 4 1 Backspace')
    await page.reload()
    await see('B = D')
    await inspect('ranking')
    await press('3 1 Enter')
    expect((await stored()).map(({ order }) => order)).toEqual([4, 1, 3, 1])
  })

  test('labels, dependent questions, decimals and texts, by keyboard', async () => {
    const ifNo = { onlyIf: { criterion: 'same', labels: ['No'] } }
    const criteria = [
      ask('same', 'category', { question: 'Is it {style}?', choices: choices('Yes', 'No') }),
      ask('how', 'category', { choices: choices('Added', 'Lost', 'Turned round'), several: true, ...ifNo }),
      ask('grade', 'scale', { min: 0, max: 100, decimals: 1, labels: { 0: 'Bad', 100: 'Good' } }),
      ask('why', 'text', { required: false }),
      ask('mended', 'text', { correction: true }),
    ]
    const design = { criteria, context: [{ column: 'topic' }], showReferences: 'with-source' }
    const extras = { style: 'formal', topic: 'Travel', reference: 'It departs at eight.' }
    await rate(await draft(['The train leave.'], design, extras), phone)
    for (const text of ['Is it formal?', 'Travel', 'It departs at eight.']) await see(text)
    await press('2 3 1 Enter')
    await page.keyboard.type('2,5\n1 or 2')
    await press('Shift+Enter 0 Enter 1 End Backspace s . Escape')
    await inspect('mixed')
    await press('Enter')
    const kept = { grade: 2.5, why: '1 or 2\n0', mended: 'The train leaves.' }
    expect(await stored()).toEqual([{ same: ['No'], how: ['Added', 'Turned round'], ...kept }])

    await page.getByRole('button', { name: 'Progress' }).press('Enter')
    await button('Change').press('Enter')
    await see('Changing an earlier answer')
    await press('1 Enter')
    expect(await stored()).toEqual([{ same: ['Yes'], ...kept }])
  })

  const spans = ask('errors', 'spans', { categories: ['Grammar', 'Meaning'] })
  const mark = (side, start, end, severity, category) => ({ side, start, end, severity, category })

  test('overlapping marks and an omission after emoji and accents, by keyboard', async () => {
    await rate(await draft(['👩‍👩‍👧 the cafq\u0301 🇩🇪 shut'], { criteria: [spans] }, { source: '😀 It shut early' }), phone)
    await press('Enter')
    await see('One question is still open.')
    await press('Home ArrowRight Shift+ArrowRight 1 a 2')
    await press('Shift+ArrowRight + End 1 Delete End ArrowLeft Shift+ArrowLeft 1')
    await press('Home ArrowLeft 2 b')
    await inspect('spans')
    await press('Enter')
    const marks = [mark('output', 6, 15, 'major', 'Grammar'), mark('output', 10, 18, 'minor')]
    expect(await stored()).toEqual([{ errors: [...marks, mark('source', 10, 15, 'major', 'Meaning')] }])
  })

  test('a mark without a severity holds up the screen, and a word that the arrow keys rest on does not', async () => {
    await rate(await draft(['One two three'], { criteria: [spans] }))
    await press('Home 1')
    await word('two').click()
    await button('Meaning').click()
    await button('Submit').click()
    await see('One question is still open.')
    await see('Choose how serious this error is')
    await press('2 ArrowRight Enter')
    expect(await stored()).toEqual([
      { errors: [mark('output', 0, 3, 'minor'), mark('output', 4, 7, 'major', 'Meaning')] },
    ])
  })

  test('marks in right-to-left text, by mouse and keyboard', async () => {
    await rate(await draft(['שָׁלוֹם 😀 עולם גדול מאוד'], { criteria: [spans] }))
    await word('גדול').dragTo(word('😀'))
    await button('major').click()
    await press('Home ArrowLeft ArrowRight 1')
    await inspect('spans-rtl')
    await word('עולם').click()
    await button('Meaning').click()
    await press('Enter')
    expect(await stored()).toEqual([
      { errors: [mark('output', 0, 7, 'minor'), mark('output', 8, 19, 'major', 'Meaning')] },
    ])
  })

  test('marks in a long text without spaces, by touch and in German, and no errors', async () => {
    const text = `𠮷、東京大学${'。これは長い文です'.repeat(30)}`
    await rate(await draft([text], { criteria: [spans, ask('style', 'spans')], language: 'de' }), touch)
    await word('𠮷').tap()
    await word('、').tap()
    const minor = await button('minor').first().boundingBox()
    expect(minor.y + minor.height).toBeLessThan(740)
    await inspect('spans-touch')
    await button('minor').first().tap()
    await button('Schließen').tap()
    await button('Keine Fehler').last().tap()
    await button('Absenden').tap()
    expect(await stored()).toEqual([{ errors: [mark('output', 0, 2, 'minor')], style: [] }])
  })

  test('the designer makes each kind, with a condition, context and an expected answer', async () => {
    const study = await draft(['One', 'Two'], {}, { style: 'f' })
    await open(`${researcher.projectUrl.replace('/api/v1', '')}${study}/design`, {
      extraHTTPHeaders: researcher.headers,
    })
    const field = (label) => page.getByLabel(label, { exact: true }).last()
    async function add(name, kind) {
      await button('Add a criterion').click()
      for (const label of ['Label', 'Question or statement']) await field(label).fill(name)
      await field('Answered with').selectOption(kind)
    }
    await add('errors', 'spans')
    await add('same', 'category')
    await field('Choice 1').fill('Yes')
    await field('Choice 2').fill('No')
    const sameName = page.getByLabel('Name in exports').nth(2)
    await add('why', 'text')
    await page.getByText('More settings').last().click()
    await field('Asked').selectOption('same')
    await page.getByRole('checkbox', { name: 'No', exact: true }).check()
    await sameName.fill('kept')
    await add('better', 'comparison')
    await field('Systems meet').selectOption('s1')
    await field('style').check()
    await field('f').fill('formal')
    await button('Add a practice screen').click()
    await field('Source').fill('It rains.')
    await field('Text to rate').fill('It snows hard.')
    await field('Criterion').selectOption('errors')
    await word('snows').click()
    await inspect('designer')
    await button('Save the design').click()
    await page.waitForURL(`**${study}`)

    const { design } = await researcher.call(study)
    expect(design.criteria.map(({ kind }) => kind)).toEqual(['scale', 'spans', 'category', 'text', 'comparison'])
    expect(design.criteria[3].onlyIf).toEqual({ criterion: 'kept', labels: ['No'] })
    expect(design.practice[0].expect).toEqual([{ criterion: 'errors', errors: true, words: 'snows' }])
    expect(design).toMatchObject({
      comparisons: { baseline: 's1' },
      context: [{ column: 'style' }],
      wording: [{ column: 'style', value: 'f', words: 'formal' }],
    })
  })
})
