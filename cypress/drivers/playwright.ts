import { readFile } from 'node:fs/promises'
import type { Browser, Locator, Page } from 'playwright-core'
import { handle, ratingPage, recall, textsOfQuestions, type Handlers, type Memory, type Step } from '../steps'

interface Context {
  page: Page
  memory: Memory
  /** Opens a browser for another person. */
  play: (steps: Step[]) => Promise<void>
}

const ANSWERS = '**/api/v1/rate/screens/*'

/** Within the topmost dialog, if one is open: the page behind it is inert. */
const scope = (page: Page): Locator =>
  page.locator('dialog[open]:not(:has(dialog[open])), body:not(:has(dialog[open]))')
const field = (page: Page, label: string, nth = 0): Locator => scope(page).getByLabel(label, { exact: true }).nth(nth)

const handlers: Handlers<Context, Promise<unknown>> = {
  visit: ({ address }, { page, memory }) => page.goto(recall(address, memory), { waitUntil: 'networkidle' }),
  resize: ({ width, height }, { page }) => page.setViewportSize({ width, height }),
  click({ role, name }, { page }) {
    const ending = new RegExp(`(^|: )${name.replace(/[()]/g, '\\$&')}$`)
    return scope(page).getByRole(role, { name: ending }).first().click()
  },
  fill: ({ label, value, nth }, { page }) => field(page, label, nth).fill(value),
  choose: ({ label, option }, { page }) => field(page, label).selectOption({ label: option }),
  check: ({ label }, { page }) => field(page, label).check(),
  upload: ({ label, file }, { page }) => field(page, label).setInputFiles(file),
  async press({ keys }, { page }) {
    for (const key of keys) await page.keyboard.press(key)
  },
  see: ({ text }, { page }) => scope(page).getByText(text).filter({ visible: true }).first().waitFor(),
  network: ({ up }, { page }) => (up ? page.unroute(ANSWERS) : page.route(ANSWERS, (route) => route.abort())),
  async rate({ opinion }, { page }) {
    for (let last = ''; ;) {
      const next = page.locator(`${ratingPage.screen}:not([data-screen="${last}"]), ${ratingPage.stop}`)
      const id = await next.getAttribute('data-screen')
      if (id === null) {
        if ((await next.textContent()) !== ratingPage.waiting) return
        await page.reload()
        continue
      }
      const texts = await next.evaluate(textsOfQuestions)
      await page.keyboard.type(`${texts.map((text, question) => opinion(text, question)).join('')}\n`)
      last = id
    }
  },
  'note-address': async ({ as }, { page, memory }) => (memory[as] = page.url()),
  'note-field': async ({ label, as }, { page, memory }) => (memory[as] = await field(page, label).inputValue()),
  async 'note-row'({ header, as }, { page, memory }) {
    const values = page
      .getByRole('row')
      .filter({ has: page.getByRole('rowheader', { name: header }) })
      .first()
      .locator('data')
    await values.first().waitFor()
    memory[as] = JSON.stringify(await values.evaluateAll((cells) => cells.map((cell) => cell.getAttribute('value'))))
  },
  async 'note-download'({ link, as }, { page, memory }) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: link }).first().click(),
    ])
    memory[as] = await readFile(await download.path(), 'utf8')
  },
  others: ({ people }, { play }) => Promise.all(people.map(play)),
  verify: async ({ check }, { memory }) => check(memory),
}

/** Plays a journey in Chromium. An error in a page's script fails it too. */
export async function playJourney(browser: Browser, baseURL: string, journey: Step[]): Promise<void> {
  const memory: Memory = {}
  async function play(steps: Step[]): Promise<void> {
    const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 900 } })
    page.setDefaultTimeout(60_000)
    const errors: Error[] = []
    page.on('pageerror', (error) => errors.push(error))
    try {
      for (const step of steps) {
        await handle(handlers, step, { page, memory, play }).catch(async (cause: Error) => {
          const shown = (await page.locator('body').innerText()).slice(0, 800)
          throw step.do === 'others' ? cause : new Error(`${JSON.stringify(step)} failed: ${cause.message}\n${shown}`)
        })
      }
      // The last step may have sent something that is still on its way.
      await page.locator('[aria-busy="true"]').waitFor({ state: 'detached' })
      if (errors.length > 0) throw errors[0]
    } finally {
      await page.close()
    }
  }
  await play(journey)
}
