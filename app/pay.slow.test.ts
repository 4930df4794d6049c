import { readFile } from 'node:fs/promises'
import { describe, expect, it, onTestFinished } from 'vitest'
import { openBrowser, pageOf, violations } from '@/scripts/dev/testing/browser'
import { callJson } from '@/scripts/dev/testing/call-json'
import { lacks } from '@/scripts/dev/testing/needs'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer } from '@/scripts/dev/testing/server'
import { SimulatedRater } from '@/scripts/dev/testing/simulated-rater'
import { syntheticPairs } from '@/scripts/dev/testing/synthetic-pairs'

describe.skipIf(await lacks('browser'))('paying a crowd', () => {
  it('leads from a reward to Prolific’s lists, the methods and the datasheet', async () => {
    const server = await startServer({ database: 'embedded', args: ['--no-worker'] })
    onTestFinished(server.stop)
    const researcher = await Researcher.setUp(server)
    const { id: datasetId } = await researcher.upload('pairs', syntheticPairs(12))
    const design = { practice: [], practiceToPass: 0, checkEvery: null, repeatEvery: null, quota: 2 }
    const { id } = await researcher.call<{ id: string }>('/studies', { datasetId, protocol: 'sentence', design })
    await researcher.call(`/studies/${id}/launch`, {})
    const { link } = await researcher.call<{ link: string }>(`/studies/${id}/open-link`, { enabled: true }, 'PUT')
    const ids = ['a', 'b'].map((letter) => letter.repeat(24))
    for (const participant of ids) {
      const open = { authorization: `Bearer ${link.split('/').at(-1)}` }
      const { token } = await callJson<{ token: string }>(`${server.url}/api/v1/rate/join`, open, { participant })
      const rater = await new SimulatedRater(server.url, token).begin()
      while (rater.hasScreen) await rater.rate()
    }

    const browser = await openBrowser()
    onTestFinished(() => browser.close())
    const page = await pageOf(browser, server.url, researcher)
    const study = `${researcher.projectUrl.replace('/api/v1', '')}/studies/${id}`
    async function save(name: string): Promise<string> {
      const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()])
      return readFile(await download.path(), 'utf8')
    }
    await page.goto(`${study}/raters`)
    await page.getByRole('link', { name: 'Time and pay' }).click()
    await page.getByLabel('Reward', { exact: true }).fill('1.505')
    await page.getByRole('button', { name: 'Save' }).click()
    await page.getByText('Write an amount such as 9.00').waitFor()
    await page.getByLabel('Reward', { exact: true }).fill('0,15')
    // Simulated raters take seconds, so only such a rate calls for a top-up.
    await page.getByLabel('Top up to').fill('3600')
    await page.getByRole('button', { name: 'Save' }).click()
    await page.getByText('Due now: 2 rewards (£0.30) and 2 bonuses').waitFor()

    await page.getByRole('button', { name: 'Make the payment lists' }).click()
    await page.getByText('Nothing is due.').waitFor()
    expect(await page.getByRole('textbox', { name: 'To approve' }).inputValue()).toBe(`${ids.join('\n')}\n`)
    expect(await save('Save as a file: Bonuses')).toMatch(/^a{24},\d+\.85\nb{24},\d+\.85\n$/)
    expect(await violations(page)).toEqual([])

    await page.goto(`${study}/results?view=export`)
    await page.getByText('The reward for completing was GBP 0.15').waitFor()
    expect(await save('Datasheet (Markdown)')).toContain('2 people came from Prolific; 2 completed')
  })
})
