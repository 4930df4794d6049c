import { chromium } from 'playwright-core'
import { expect, it, onTestFinished } from 'vitest'
import { chromiumPath, lacks } from '@/scripts/dev/testing/needs'
import { enterKeyEvents } from './enter-key'

it.skipIf(await lacks('browser'))(
  "the Cypress driver's Enter clicks a button and submits a form, in a frame",
  async () => {
    const browser = await chromium.launch({ executablePath: chromiumPath() })
    onTestFinished(() => browser.close())
    const page = await browser.newPage()
    await page.setContent('<iframe></iframe>')
    const frame = page.frames()[1]
    await frame.setContent(`<output></output><script>const note = (what) => document.querySelector('output').append(what)</script>
    <button onclick="note('click ')">Start</button><form onsubmit="note('submit '); return false"><input></form>`)
    const devTools = await page.context().newCDPSession(page)
    for (const control of ['button', 'input']) {
      await frame.focus(control)
      for (const event of enterKeyEvents) await devTools.send('Input.dispatchKeyEvent', event)
    }
    expect(await frame.textContent('output')).toBe('click submit ')
  },
)
