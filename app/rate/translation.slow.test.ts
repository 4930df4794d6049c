import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { openBrowser, pageOf, violations } from '@/scripts/dev/testing/browser'
import { lacks } from '@/scripts/dev/testing/needs'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer } from '@/scripts/dev/testing/server'

const arabic = {
  participant: 'رقم المشارك',
  next: 'متابعة',
  begin: 'ابدأ التقييم',
  guidelines: 'الإرشادات',
  original: 'النص الأصلي',
  rewritten: 'إعادة الصياغة',
  version: 'النسخة {letter}',
  done: 'أُنجز {count}',
  progress: 'التقدم',
  submit: 'إرسال',
  skip: 'تخطي',
  comment: 'تعليق',
  close: 'إغلاق',
  noErrors: 'لا أخطاء',
  unanswered: { one: 'بقي سؤال واحد.', two: 'بقي سؤالان.', few: 'بقيت {count} أسئلة.', other: 'بقي {count} سؤال.' },
  withdraw: 'الانسحاب من الدراسة',
  withdrawConfirm: 'احذف إجاباتي',
  'stops.done.title': 'انتهيت. شكرًا لك!',
  'stops.invalid.title': 'هذا الرابط لا يعمل',
}

/** The other entries only have their letters replaced, so that any English left on a page stands out. */
const disguised = (entry) =>
  typeof entry === 'string'
    ? entry.replace(/\{\w+\}|[a-z]/gi, (part) =>
        part.length > 1 ? part : 'ابتثجحخدذرزسشصضطظعغفقكلمنه'[parseInt(part, 36) - 10],
      )
    : Object.fromEntries(Object.entries(entry).map(([form, text]) => [form, disguised(text)]))

const ask = (name, label, question, settings) => ({ name, label, question, ...settings })
const design = {
  title: 'تقييم إعادة الصياغة',
  guidelines: 'اقرأ النصين، ثم:\n\n- قيّم المعنى.\n- حدّد الأخطاء.',
  ratersPerItem: 1,
  criteria: [
    ask('meaning', 'المعنى', 'هل بقي المعنى كما هو؟', { min: 1, max: 3, labels: { 1: 'لا', 2: 'جزئيًا', 3: 'نعم' } }),
    ask('errors', 'الأخطاء', 'حدّد كل خطأ.', {
      kind: 'spans',
      severities: [{ label: 'بسيط', weight: 1 }],
      categories: ['نحو', 'معنى'],
    }),
    ask('overall', 'الجودة', 'ما جودة النص؟', { min: 0, max: 100, labels: { 0: 'سيئ', 100: 'ممتاز' } }),
  ],
}

describe.skipIf(await lacks('browser'))('a study in Arabic', () => {
  let server, browser, researcher, datasetId, study, page
  const errors = []

  beforeAll(async () => {
    server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    researcher = await Researcher.setUp(server)
    browser = await openBrowser()
    const pair = { source: 'يغادر القطار في الساعة الثامنة.', output: 'القطار يغادر عند التاسعة صباحًا.' }
    datasetId = (await researcher.upload('texts', [pair])).id
    study = `/studies/${(await researcher.call('/studies', { datasetId, protocol: 'blank', design })).id}`
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
  })

  const see = (text) => page.getByText(text).first().waitFor()
  const button = (name) => page.getByRole('button', { name })

  /** With SCREENSHOTS naming a folder, it saves what it sees. */
  async function inspect(name) {
    expect(await violations(page)).toEqual([])
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize().width)
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `arabic-${name}.png`) })
  }

  test('gets its wording in the designer, shows it in the preview, and keeps it in its file', async () => {
    page = await pageOf(browser, server.url, researcher)
    page.on('pageerror', ({ message }) => errors.push(message))
    await page.goto(`${researcher.projectUrl.replace('/api/v1', '')}${study}/design`, { waitUntil: 'networkidle' })
    await page.getByText('Another language').click()
    await page.getByLabel('Translate into').fill('ar-EG')
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByText('Download the template').click(),
    ])
    const template = JSON.parse(await readFile(await download.path(), 'utf8'))
    const entries = { ...disguised(template.entries), ...arabic }
    const give = (changed) =>
      page.getByLabel('Translated file').setInputFiles({
        name: 'ar.json',
        mimeType: 'application/json',
        buffer: Buffer.from(JSON.stringify({ ...template, entries: { ...entries, ...changed } })),
      })

    await give({ skip: undefined })
    await see('One entry: missing, and shown in English')
    await give({ sumbit: 'إرسال', version: 'النسخة {حرف}' })
    await see('sumbit: The rating pages have no entry of this name.')
    await see('version: It has {حرف}, but takes only {letter}.')
    await inspect('designer')
    await give({})
    await see('unanswered (zero, many)')
    await button('Save the design').click()
    await page.waitForURL(`**${study}`)

    await page.goto(`${server.url}/preview/${researcher.projectUrl.split('/').at(-1)}/${study.split('/').at(-1)}`)
    await button(arabic.begin).waitFor()
    await page.context().close()

    const file = await researcher.call(`${study}/file`)
    expect(file.translation).toEqual({ language: 'ar-EG', entries })
    const broken = { ...file, translation: { language: 'ar', entries: { done: 'أُنجز' } } }
    await expect(researcher.call('/studies', { datasetId, design: broken })).rejects.toThrow('done: It lacks {count}.')
    const reordered = { ...file, translation: { language: 'ar-EG', entries } }
    const copy = `/studies/${(await researcher.call('/studies', { datasetId, design: reordered })).id}`
    for (const each of [study, copy]) await researcher.call(`${each}/launch`, {})
    const [first, second] = await Promise.all([study, copy].map((each) => researcher.call(each)))
    expect(second.fingerprint).toBe(first.fingerprint ?? 'a fingerprint')
  })

  test('is rated on a phone from right to left, without a word of English', async () => {
    const { link } = await researcher.call(`${study}/open-link`, { enabled: true }, 'PUT')
    page = await browser.newPage({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true })
    page.setDefaultTimeout(60_000)
    page.on('pageerror', ({ message }) => errors.push(message))
    async function read(name) {
      expect(
        await page.locator('main').evaluate((main) => [main.closest('[lang]').lang, getComputedStyle(main).direction]),
      ).toEqual(['ar-EG', 'rtl'])
      expect((await page.locator('body').ariaSnapshot()).replace(/^\s*- '?[a-z]+|\[[\w=]+\]/gm, '')).not.toMatch(
        /[a-z]{2}/i,
      )
      await inspect(name)
    }

    await page.goto(link, { waitUntil: 'networkidle' })
    await read('join')
    await page.getByLabel(arabic.participant).fill('123')
    await button(arabic.next).tap()
    await button(arabic.begin).waitFor()
    await read('welcome')
    await button(arabic.begin).tap()
    await button(arabic.submit).tap()
    await see('بقيت ٣ أسئلة.')
    const left = async (name) => (await page.getByRole('radio', { name }).boundingBox()).x
    expect(await left('١ لا')).toBeGreaterThan(await left('٣ نعم'))

    // An Arabic keyboard has its own digits, and two letters on the key of B.
    const type = (key, code) => page.locator('[data-screen]').dispatchEvent('keydown', { key, code })
    await type('٢', 'Digit2')
    await see(arabic.unanswered.two)
    for (const key of ['Home', 'ArrowLeft', '1']) await page.keyboard.press(key)
    await type('لا', 'KeyB')
    const slider = page.getByRole('slider')
    await slider.tap({ position: { x: 2, y: 18 } })
    expect(await slider.inputValue()).toBe('100')
    await page.getByRole('textbox').fill('٧٥')
    await read('screen')
    await button(arabic.skip).tap()
    await read('skip')
    await page.getByRole('dialog').getByRole('button', { name: arabic.close }).tap()
    await button(arabic.submit).tap()
    await see(arabic['stops.done.title'])
    await read('done')

    const headers = { authorization: `Bearer ${page.url().split('/').at(-1)}` }
    const { recent } = await (await fetch(`${server.url}/api/v1/rate/progress`, { headers })).json()
    const mark = { side: 'output', start: 7, end: 12, severity: 'بسيط', category: 'معنى' }
    expect(recent[0].answers).toEqual([{ meaning: 2, errors: [mark], overall: 75 }])

    await button(arabic.progress).tap()
    await page.getByText(arabic.withdraw).tap()
    await read('progress')
    await button(arabic.withdrawConfirm).tap()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await page.reload()
    await see(arabic['stops.invalid.title'])
    await read('invalid')
    expect(errors).toEqual([])
  })
})
