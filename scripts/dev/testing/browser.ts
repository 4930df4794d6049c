import axe from 'axe-core'
import { chromium, type Browser, type BrowserContext, type Page } from 'playwright-core'
import { chromiumPath } from './needs'

export const openBrowser = (): Promise<Browser> => chromium.launch({ executablePath: chromiumPath() })

interface SignedIn {
  headers: Record<string, string>
}

/** Gives a browser the session of someone who has signed in through the API. */
export async function signIn(context: BrowserContext, url: string, { headers }: SignedIn): Promise<void> {
  const cookies = headers.cookie.split('; ').map((cookie) => cookie.split('='))
  await context.addCookies(cookies.map(([name, value]) => ({ name, value, url })))
}

/** A new page of that person's, which is patient enough for a loaded machine. */
export async function pageOf(browser: Browser, url: string, person: SignedIn): Promise<Page> {
  const page = await browser.newPage()
  await signIn(page.context(), url, person)
  page.setDefaultTimeout(60_000)
  return page
}

/** The ids of the accessibility rules that the page breaks. */
export async function violations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source)
  return page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')
}
