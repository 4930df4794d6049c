import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { openBrowser, pageOf, violations } from '@/scripts/dev/testing/browser'
import { lacks } from '@/scripts/dev/testing/needs'
import { startServer } from '@/scripts/dev/testing/server'
import { bearer, Client, tokenIn } from './testing/client'

const levels = { ash: 3.5, birch: 3.5, cedar: 1.5 }
const qualityOf = (output) => levels[output.split(' ')[0]] + 2 * (seededRandom(output)() - 0.5)
const rows = Array.from({ length: 300 }, (_, item) =>
  Object.keys(levels).map((system) => {
    const output = `${system} ${item}`
    return [item, system, `Source ${item}`, output, ['news', 'fiction', 'law'][item % 3], qualityOf(output)].join()
  }),
).flat()

describe.skipIf(await lacks('browser'))('a study with fewer ratings', () => {
  let server, browser, owner, page, study
  const errors = []

  beforeAll(async () => {
    server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
    owner = await new Client(server.url).signUp(server.setupLink, 'owner@example.org')
    const project = `/projects/${(await owner.api('POST', '/projects', { name: 'Simulated' })).id}`
    const file = ['item,system,source,output,genre,judge', ...rows].join('\n')
    const { id: datasetId } = await owner.api('POST', `${project}/datasets?file=pairs.csv&scores=judge`, file)
    await owner.awaitBatch(`${project}/batches/${(await owner.api('GET', `${project}/batches`)).items[0].id}`)
    const draft = { datasetId, protocol: 'blank', design: { layout: 'side-by-side' } }
    study = `${project}/studies/${(await owner.api('POST', `${project}/studies`, draft)).id}`

    browser = await openBrowser()
    page = await pageOf(browser, server.url, owner)
    page.on('pageerror', (error) => errors.push(error.message))
  })
  afterAll(async () => {
    await browser?.close()
    await server?.stop()
    expect(errors).toEqual([])
  })

  const open = (address) => page.goto(server.url + address, { waitUntil: 'networkidle' })
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  const field = (label) => page.getByLabel(label, { exact: true })
  const see = (text) => page.getByText(text).first().waitFor()
  const designNow = async () => (await owner.api('GET', study)).design
  const planned = async (name) =>
    (await page.getByRole('row', { name }).getByRole('cell').allTextContents()).map((text) =>
      Number(text.replace(',', '')),
    )

  /** Raters take turns at the open round, until none of them gets a screen. */
  async function rateRound(raters) {
    for (let busy = true; busy;) {
      busy = false
      for (const rater of raters) {
        const { screen } = await rater.api('POST', '/rate/begin', {})
        if (!screen) continue
        busy = true
        const answers = screen.outputs.map((output) => ({ quality: Math.max(1, Math.round(qualityOf(output))) }))
        await rater.api('POST', `/rate/screens/${screen.id}`, { key: screen.id, answers })
      }
    }
  }

  test('the planner proposes a design for a budget or a difference, and the draft takes it', async () => {
    await open(study)
    await field('Ratings').fill('5')
    await see('too little to compare systems')
    await field('Plan for').selectOption('difference')
    await field('Difference').fill('0.5')
    const [lean, papers] = await planned(/^Ratings/)
    expect(lean).toBeLessThan(0.8 * papers)
    await field('Plan for').selectOption('money')
    await field('Amount').fill('10')
    await see('Say what an hour of rating costs')
    await field('Cost of an hour').fill('20')
    expect((await planned(/^Cost/))[0]).toBe(10)

    await field('Plan for').selectOption('ratings')
    await field('Ratings').fill('180')
    const [ours, theirs] = await planned(/^Smallest difference/)
    expect(ours).toBeLessThan(theirs)
    await press('Use the proposed design')
    await see('The draft has this design')
    expect(await designNow()).toMatchObject({
      sample: { size: 40 },
      lean: { share: 0.25 },
      assist: expect.arrayContaining(['judge']),
    })
  })

  test('the designer shows that design, and adds rounds and a filter on a column', async () => {
    await open(`${study}/design`)
    expect(await field('Percent of sources with 3 raters').inputValue()).toBe('25')
    await page.getByLabel('Stop when the answer is in').check()
    await field('Rounds').fill('2')
    await press('Add a column filter')
    await field('news (100)').check()
    await field('law (100)').check()
    expect.soft(await violations(page)).toEqual([])
    await press('Save the design')
    await expect.poll(designNow, { timeout: 30_000 }).toMatchObject({
      sample: { where: [{ column: 'genre', values: ['news', 'law'] }] },
      rounds: { count: 2, criterion: 'quality' },
      assist: expect.arrayContaining(['judge']),
    })
  })

  test('the rounds say what is settled, and the results what the scores were worth', async () => {
    await owner.api('POST', `${study}/launch`)
    const { items } = await owner.api('POST', `${study}/raters`, { names: [1, 2, 3].map((at) => `Simulated ${at}`) })
    const raters = items.map(({ link }) => new Client(server.url, bearer(tokenIn(link))))
    await rateRound(raters)
    await expect
      .poll(async () => (await owner.api('GET', `${study}/progress`)).rounds.open, { timeout: 30_000 })
      .toBe(2)
    await open(study)
    await see('cedar (after round 1)')
    expect.soft(await violations(page)).toEqual([])
    await open(`${study}/results`)
    await see('2 of 3 comparisons are settled')
    await see('ash is better (round 1)')
    await see(/as precise as [\d,]+ ratings; you collected/)
    expect.soft(await violations(page)).toEqual([])

    await open(study)
    await press('End round 2 now')
    await press('End it')
    await see('All 2 rounds are over')

    expect(await owner.api('GET', `${study}/exports/tests.md`)).toContain('allow for the earlier looks')
    const methods = await owner.api('GET', `${study}/exports/methods.txt`)
    expect(methods).toMatch(/PPI\+\+.*named before the study was launched.*Lan and DeMets/s)
  })
})
