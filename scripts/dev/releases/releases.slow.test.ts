import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { brotliDecompressSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { packageRoot } from '@/lib/package-root'
import manifest from '@/package.json'
import { callJson } from '../testing/call-json'
import { lacks } from '../testing/needs'
import { Researcher } from '../testing/researcher'
import { runCommand } from '../testing/run-command'
import { scratchDatabase, scratchDataFolder, scratchFolder } from '../testing/scratch-database'
import { startServer, type TestServer } from '../testing/server'
import { openRaterLink } from './fill-server'
import { breaks, commandsOf, methodsOf, routesOf, settingsOf } from './interface'
import { readBack } from './read-back'
import { pairsFile } from './texts'

const fixtures = path.join(import.meta.dirname, 'fixtures')
const versions = fs.readdirSync(fixtures).filter((name) => fs.statSync(path.join(fixtures, name)).isDirectory())
const noPostgres = await lacks('postgres')

/** For `toMatchObject`, which allows added fields. Numbers may differ by rounding, and prose may be reworded. */
function asBefore(value, key = '') {
  if (typeof value === 'number') return expect.closeTo(value, 5)
  if (typeof value === 'string' && /^-?\d+\.\d+$/.test(value))
    return expect.toSatisfy((cell) => typeof cell === 'string' && Math.abs(Number(cell) - Number(value)) < 5e-6, value)
  if (key === 'procedure') return value.map(() => expect.any(String))
  if (key === 'Note') return expect.any(String)
  if (key === 'notices') return value.map(({ kind }) => ({ kind, text: expect.any(String) }))
  // Version 0.1.0 gave pairwise accuracy an interval of no width where every resample agreed, which was wrong.
  if (key === 'accuracy' && value.ci && value.ci[0] === value.ci[1]) return { value: asBefore(value.value) }
  if (Array.isArray(value)) return value.map((each) => asBefore(each))
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, asBefore(each, name)]))
}

it('has the files of this version', () => expect(versions).toContain(manifest.version))

describe.each(versions)('what version %s left', (version) => {
  const file = (name: string) => path.join(fixtures, version, name)
  const read = (name: string) => fs.readFileSync(file(name))
  const { stored, replies, bundleReport } = JSON.parse(String(brotliDecompressSync(read('expected.json.br'))))
  const study = `/studies/${stored.studyId}`
  if (version === '0.1.0') {
    // Each comment of these files was removed in a correction, and that version went on listing it.
    const remarks = replies[`${study}/remarks`]
    remarks.items = remarks.items.filter(({ comment }) => comment === null)
    remarks.total = remarks.items.length
    // This rater skipped one check, which that version did not count.
    const skipper = replies[`${study}/raters`].items.find(({ label }) => label === 'Simulated rater, whole')
    Object.assign(skipper, { checks: skipper.checks + 1, failedChecks: skipper.failedChecks + 1 })
  }

  async function expectSameReplies(researcher: Researcher) {
    const found = await readBack(researcher.projectUrl, stored.apiToken, Object.keys(replies))
    for (const address of Object.keys(replies))
      expect.soft(found[address], address).toMatchObject(asBefore(replies[address]))
  }

  async function expectRatingToGoOn(url: string, researcher: Researcher) {
    const { call, answer } = await openRaterLink(url, stored.raterToken, 100)
    let { screen } = await call('/next', {})
    expect(screen).toMatchObject(stored.openScreen)
    while (screen) screen = await answer(screen)
    const { parts } = await researcher.call(`${study}/progress`)
    expect(parts.map(({ filled }) => filled)).toEqual(parts.map(({ seats }) => seats))
    const { sample } = await researcher.call(`${study}/results?resamples=0`)
    expect(sample.ratings).toBeGreaterThan(replies[`${study}/results`].sample.ratings)
  }

  describe('on a server with its data folder', () => {
    let dataFolder: string
    let server: TestServer
    let researcher: Researcher
    beforeAll(async () => {
      dataFolder = scratchFolder()
      execFileSync('tar', ['-xf', '-'], { cwd: dataFolder, input: brotliDecompressSync(read('data-folder.tar.br')) })
      server = await startServer({ database: 'embedded', dataFolder, args: ['--no-worker'] })
      researcher = await Researcher.signIn(server.url)
    })
    afterAll(async () => {
      await server?.stop()
      fs.rmSync(dataFolder, { recursive: true })
    })

    it('texts, scores, studies, raters and results are the same', () => expectSameReplies(researcher))

    it('a rater’s link goes on at its open screen, to the study’s end', () =>
      expectRatingToGoOn(server.url, researcher))

    it('the study file gives the same fingerprint on the same texts', async () => {
      const { id: datasetId } = await researcher.call('/datasets?file=again.jsonl', pairsFile)
      const { id } = await researcher.call('/studies', { datasetId, design: JSON.parse(String(read('study.json'))) })
      expect(await researcher.call(`/studies/${id}/launch`, {})).toMatchObject({
        fingerprint: replies[study].fingerprint,
      })
    })

    it('the bundle, once imported, has the study’s results', async () => {
      const { id } = await researcher.call('/ratings?file=bundle.zip', read('bundle.zip'))
      // Importing gives raters new pseudonyms.
      const renamed = JSON.stringify(replies[`${study}/results`]).replace(/"R(\d)"/g, '"R0$1"')
      const { criteria, sample, about } = JSON.parse(renamed)
      expect(await researcher.call(`/ratings/${id}/results`)).toMatchObject(
        asBefore({ criteria, sample, about: { study: about.study } }),
      )
    })

    it('every route, command, method and setting still takes what it took', async () => {
      const today = {
        ...routesOf(await callJson(`${server.url}/api/v1/openapi.json`, {})),
        ...methodsOf(await callJson(`${server.url}/api/v1/methods`, researcher.headers)),
        ...(await commandsOf(async (words) => (await runCommand([...words, '--help'])).stdout)),
        ...settingsOf(packageRoot),
      }
      // Version 0.1.0's `reorder` reworded less than the paper's model, which it is meant to match.
      const corrected = version === '0.1.0' ? ['generator reorder: options.penalty has another default'] : []
      expect(breaks(JSON.parse(String(read('interface.json'))), today)).toEqual(corrected)
    })
  })

  it('the command line gives the same report of the bundle', async () => {
    const { stdout, stderr } = await runCommand(['analyze', file('bundle.zip'), '--json'])
    expect(JSON.parse(stdout || '{}'), stderr).toMatchObject(asBefore(bundleReport))
  })

  for (const database of ['embedded', 'postgres'] as const) {
    it.skipIf(database === 'postgres' && noPostgres)(`the backup opens whole on ${database}`, async () => {
      const dataFolder = await scratchDataFolder()
      onTestFinished(() => fs.rmSync(dataFolder, { recursive: true }))
      const postgres = database === 'postgres' ? await scratchDatabase('postgres') : undefined
      if (postgres) onTestFinished(postgres.drop)
      const env = { DATABASE_URL: postgres?.url ?? '' }
      const restore = ['restore', file('backup.gz'), '--data', dataFolder]
      expect(await runCommand(restore, env)).toMatchObject({ status: 0, stderr: '' })

      const server = await startServer({ database, dataFolder, env, args: ['--no-worker'] })
      onTestFinished(server.stop)
      const researcher = await Researcher.signIn(server.url)
      await expectSameReplies(researcher)
      await expectRatingToGoOn(server.url, researcher)
    })
  }
})
