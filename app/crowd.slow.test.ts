import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { openBrowser, pageOf, violations } from '@/scripts/dev/testing/browser'
import { lacks } from '@/scripts/dev/testing/needs'
import { startServer } from '@/scripts/dev/testing/server'
import { Client } from './testing/client'

const practice = [
  {
    source: 'It rains.',
    output: 'It is raining.',
    expect: [{ criterion: 'quality', min: 4, max: 5 }],
    feedback: 'Both say the same.',
  },
]

describe.skipIf(await lacks('browser'))('a paid participant', () => {
  let server, browser, owner, project, datasetId
  const errors = []

  beforeAll(async () => {
    server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    browser = await openBrowser()
    owner = await new Client(server.url).signUp(server.setupLink, 'owner@example.org')
    project = `/projects/${(await owner.api('POST', '/projects', { name: 'Simulated' })).id}`
    const lines = ['bridge', 'school', 'library', 'station'].map((place, item) =>
      JSON.stringify({
        item,
        system: 'ash',
        source: `The ${place} was closed for repairs.`,
        output: `Repairs shut the ${place}.`,
      }),
    )
    datasetId = (await owner.api('POST', `${project}/datasets?file=pairs.jsonl`, lines.join('\n'))).id
  })
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close()
    expect(errors.splice(0)).toEqual([])
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
  })

  async function launch(design) {
    const body = {
      datasetId,
      protocol: 'blank',
      design: { ratersPerItem: 1, quota: 2, consent: 'We store your ratings.', ...design },
    }
    const study = `${project}/studies/${(await owner.api('POST', `${project}/studies`, body)).id}`
    await owner.api('POST', `${study}/launch`)
    const { link } = await owner.api('PUT', `${study}/open-link`, { enabled: true })
    async function arrive(id) {
      const page = await browser.newPage({ viewport: { width: 360, height: 720 } })
      page.setDefaultTimeout(60_000)
      page.on('pageerror', (error) => errors.push(error.message))
      await page.goto(`${link}?PROLIFIC_PID=${id}`)
      return page
    }
    return { study, link, arrive }
  }
  const see = (page, text) => page.getByText(text).first().waitFor()
  const press = (page, name) => page.getByRole('button', { name }).first().click()
  const codeOn = (page, label) => page.getByRole('textbox', { name: label }).inputValue()
  async function begin(page) {
    await page.getByLabel('I have read this and agree').check()
    await press(page, 'Start rating')
  }
  async function answer(page, point) {
    await page
      .locator('form[data-screen][aria-busy=false]')
      .getByRole('radio')
      .nth(point - 1)
      .check()
    await press(page, 'Submit')
  }
  async function skip(page) {
    const screen = await page.locator('form[data-screen]').getAttribute('data-screen')
    await press(page, 'Skip')
    await page.getByLabel('I would rather not read it').check()
    await page.getByRole('dialog').getByRole('button', { name: 'Skip' }).click()
    await page.locator(`form[data-screen="${screen}"]`).waitFor({ state: 'detached' })
  }
  async function outcomesIn(page, study) {
    await page.goto(`${server.url}${study}/raters`)
    const rows = page.getByRole('table').locator('tbody tr')
    return rows.evaluateAll((all) =>
      all.map(({ cells }) => `${cells[0].firstChild.textContent}: ${cells[1].innerText.replace(/\s+/g, ' ')}`),
    )
  }

  test('gets the code of their own ending, and the table of raters says the same', async () => {
    const back = `${server.url}/api/health?cc=`
    const recruitment = {
      ...{ places: 1, completionCode: 'DONE', redirectUrl: `${back}DONE` },
      ...{ screenedOutCode: 'OUT', turnedAwayCode: 'FULL', turnedAwayUrl: `${back}FULL` },
    }
    const { study, link, arrive } = await launch({ practice, practiceToPass: 1, recruitment })

    const unwilling = await arrive('unwilling')
    await see(unwilling, 'your place may go to someone else')
    await press(unwilling, 'I do not want to take part')
    await press(unwilling, 'Give up my place')
    await see(unwilling, 'You are not taking part')
    expect(await codeOn(unwilling, 'Your code')).toBe('FULL')

    const failing = await arrive('failing')
    await begin(failing)
    await answer(failing, 1)
    await see(failing, 'You can try this one again.')
    await press(failing, 'Continue')
    await see(failing, 'another try')
    await answer(failing, 2)
    await see(failing, 'Not quite')
    expect(await failing.getByText('You can try this one again.').count()).toBe(0)
    await press(failing, 'Continue')
    await see(failing, 'Thank you for trying')
    expect(await codeOn(failing, 'Your code')).toBe('OUT')

    const diligent = await arrive('diligent')
    await begin(diligent)
    await answer(diligent, 1)
    await press(diligent, 'Continue')
    await see(diligent, 'another try')
    await answer(diligent, 5)
    await press(diligent, 'Continue')
    await see(diligent, 'Repairs shut the')
    await answer(diligent, 4)
    await see(diligent, '1 of 2 done')

    const late = await arrive('late')
    await see(late, 'The study is full')
    expect(await late.getByText('We store your ratings.').count()).toBe(0)
    expect(await violations(late)).toEqual([])
    await late.getByRole('link', { name: 'Go back to the service' }).click()
    await late.waitForURL(`${back}FULL`)

    const researcher = await pageOf(browser, server.url, owner)
    await researcher.goto(`${server.url}${study}/raters`)
    await researcher.waitForLoadState('networkidle')
    await press(researcher, 'Close the link')
    await see(researcher, 'Newcomers are turned away.')
    expect(await codeOn(researcher, 'Open link')).toBe(link)
    await see(await arrive('shut-out'), 'The study takes no new participants')

    await diligent.goto(`${link}?PROLIFIC_PID=diligent`)
    await answer(diligent, 4)
    expect(await codeOn(diligent, 'Your completion code')).toBe('DONE')
    await diligent.waitForURL(`${back}DONE`)

    expect(await outcomesIn(researcher, study)).toEqual([
      'unwilling: Left declined to take part',
      'failing: Screened out failed the practice',
      'diligent: Completed',
      'late: Turned away no place',
      'shut-out: Turned away the link was closed',
    ])
    expect(await violations(researcher)).toEqual([])
    await researcher.goto(`${server.url}${study}`)
    await see(researcher, 'it needs 1 more')
    await researcher.getByRole('link', { name: '2 turned away' }).click()
    await see(researcher, '2 raters: turned away')
  })

  test('is asked to return the submission if the design has no code for their ending', async () => {
    const { study, arrive } = await launch({ sample: { size: 2 }, recruitment: { completionCode: 'DONE' } })
    const skipper = await arrive('skipper')
    await begin(skipper)
    await skip(skipper)
    await skip(skipper)
    await see(skipper, 'You skipped every screen')
    await see(skipper, 'please return your submission')

    const stopped = await arrive('stopped')
    await begin(stopped)
    await answer(stopped, 3)
    await see(stopped, '1 of 2 done')
    await owner.api('PUT', `${study}/status`, { status: 'closed' })
    await stopped.reload()
    expect(await codeOn(stopped, 'Your completion code')).toBe('DONE')
    const late = await arrive('late')
    await see(late, 'The study is closed')
    await see(late, 'please return your submission')
  })

  test('reads an instruction check in the place of the question', async () => {
    const { study, arrive } = await launch({ checkEvery: 2, instructionChecks: true, automaticChecks: false })
    const page = await arrive('reader')
    await begin(page)
    for (const done of [1, 2]) {
      const wanted = /Please choose “(.+)” here/.exec(await page.locator('form[data-screen] legend').innerText())?.[1]
      await page.getByRole('radio', { name: wanted ? new RegExp(`^\\d ${wanted}$`) : '5' }).check()
      await press(page, 'Submit')
      await see(page, `${done} of 2 done`)
    }
    const [row] = (await owner.api('GET', `${study}/raters`)).items
    expect(row).toMatchObject({ outcome: 'completed', attentionChecks: 1, failedAttentionChecks: 0 })
  })
})
