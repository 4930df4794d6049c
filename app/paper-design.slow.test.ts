import { parse } from 'csv-parse/sync'
import pg from 'pg'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { lacks } from '@/scripts/dev/testing/needs'
import { startServer } from '@/scripts/dev/testing/server'
import { bearer, Client, tokenIn } from './testing/client'

const SYSTEMS = ['zeta', 'theta', 'iota', 'kappa', 'lambda'].map((name) => `system-${name}`)

// Every word carries its source's number. One system copies every tenth source, and two agree on every seventh.
const text = (item, letters) => [...letters].map((letter) => `${letter}${item}x`).join(' ')
const sourceOf = (item) => text(item, 'abcdefgh')
function outputOf(item, system) {
  if (system === 0 && item % 10 === 0) return sourceOf(item)
  return text(item, `abcdefg${'pqrst'[system === 4 && item % 7 === 0 ? 3 : system]}`)
}
const itemOf = (words) => Number(/\d+/.exec(words)[0])

/** A simulated rater who reads: low for a copy, for another source's text and for words in disorder. */
function careful({ source, outputs }, noise) {
  const around = (output) => 3 + (seededRandom(output)() + noise() / 2 > 0.8 ? 2 : Math.round(noise()))
  return outputs.map((output) =>
    source === null
      ? { coherence: /^a\S+ b\S+ c\S+ d\S+ e/.test(output) ? around(output) : 1 }
      : {
          relevancy: itemOf(output) === itemOf(source) ? around(output) : 1,
          diversity: output === source ? 1 : around(output),
        },
  )
}
const careless = ({ source, outputs }) =>
  outputs.map(() => (source === null ? { coherence: 5 } : { relevancy: 5, diversity: 5 }))

describe.skipIf(await lacks('postgres'))(
  'the first paper’s design, through the HTTP routes on a Postgres server',
  () => {
    let server, owner, study, database
    const wire = []
    const breaches = []

    beforeAll(async () => {
      server = await startServer({ database: 'postgres', args: ['--no-worker'] })
      database = new pg.Client(server.databaseUrl)
      await database.connect()
      owner = await new Client(server.url).signUp(server.setupLink, 'owner@example.org')
      const project = `/projects/${(await owner.api('POST', '/projects', { name: 'Simulated' })).id}`
      const lines = Array.from({ length: 120 }, (_, item) =>
        SYSTEMS.map((system, index) =>
          JSON.stringify({ item: `item-${item}`, system, source: sourceOf(item), output: outputOf(item, index) }),
        ),
      )
      const { id: datasetId } = await owner.api('POST', `${project}/datasets?file=pairs.jsonl`, lines.flat().join('\n'))
      const design = { name: 'system-zeta against the rest', checkEvery: 15, repeatEvery: 40 }
      study = `${project}/studies/${(await owner.api('POST', `${project}/studies`, { datasetId, protocol: 'document', design })).id}`
      await owner.api('POST', `${study}/launch`)
    })
    afterAll(async () => {
      await database?.end()
      await server?.stop()
    })

    async function addRater(name, opinion) {
      const [{ id, link }] = (await owner.api('POST', `${study}/raters`, { names: [name] })).items
      const client = new Client(server.url, bearer(tokenIn(link)))
      const call = async (...request) => {
        const reply = await client.api(...request)
        wire.push(JSON.stringify(reply))
        return reply
      }
      wire.push(await (await client.fetch('GET', new URL(link).pathname)).text())
      const noise = seededRandom(name)
      const seen = new Set()
      let open

      /** Rates until there is no screen, or leaves one open after `most`. */
      async function rate(most = Infinity) {
        let step = await call('POST', '/rate/begin')
        for (let count = 0; step.state === 'screen'; count++) {
          const { id: screenId, source, outputs } = step.screen
          const item = itemOf(source ?? outputs[0])
          if (source === null && seen.has(item) && screenId !== open)
            breaches.push(`${name} got ${outputs[0]} after its source`)
          for (const shown of [source, ...outputs])
            if (shown && shown === sourceOf(itemOf(shown))) seen.add(itemOf(shown))
          open = screenId
          if (count === most) break
          step = (
            await call('POST', `/rate/screens/${screenId}`, {
              key: 'first',
              answers: opinion(step.screen, noise),
              activeMs: 5,
            })
          ).next
        }
        await call('GET', '/rate/progress')
        return step.state
      }
      return { id, name, rate }
    }

    test(
      'with a rater who walks away, a careless one and a reserve, every screen ends with three ratings',
      { timeout: 900_000 },
      async () => {
        const steady = await Promise.all([1, 2, 3, 4].map((number) => addRater(`steady ${number}`, careful)))
        const [leaver, sloppy] = [await addRater('leaver', careful), await addRater('careless', careless)]
        await Promise.all([leaver.rate(20), sloppy.rate(), ...steady.map(({ rate }) => rate())])

        const { items: table } = await owner.api('GET', `${study}/raters`)
        expect(table.filter(({ concerns }) => concerns.includes('failed-checks')).map(({ label }) => label)).toEqual([
          'careless',
        ])
        expect(table.find(({ id }) => id === sloppy.id).concerns).toContain('straight-line')
        await owner.api('PUT', `${study}/raters/${sloppy.id}/exclusion`, { reason: 'Failed the attention checks' })
        // Half an hour passes.
        await database.query(`UPDATE "Seat" SET "leasedUntil" = '2000-01-01' WHERE "leasedUntil" IS NOT NULL`)
        await Promise.all(steady.map(({ rate }) => rate()))
        await owner.api('DELETE', `${study}/raters/${leaver.id}/link`)
        expect((await owner.api('GET', `${study}/progress`)).shortfalls).toContainEqual(
          expect.stringMatching(/screens need a rater who has not seen their source/),
        )

        expect(await (await addRater('reserve', careful)).rate()).toBe('done')
        for (const { rate } of steady) expect(await rate()).toBe('done')
        const progress = await owner.api('GET', `${study}/progress`)
        expect(progress).toMatchObject({
          shortfalls: [],
          parts: progress.parts.map(({ items }) => ({ complete: items })),
        })

        const rows = parse(await (await owner.fetch('GET', `/api/v1${study}/exports/ratings.csv`)).text(), {
          columns: true,
          bom: true,
        })
        const raters = new Map()
        for (const { item, system, criterion, rater } of rows)
          raters.set(`${item} ${system} ${criterion}`, [...(raters.get(`${item} ${system} ${criterion}`) ?? []), rater])
        expect(raters.size).toBe(100 * 5 * 3)
        expect(rows).toHaveLength(100 * 5 * 3 * 3)
        expect([...raters.values()].filter((names) => new Set(names).size !== 3)).toEqual([])
        expect(rows.map(({ rater }) => rater)).not.toContain(table.find(({ id }) => id === sloppy.id).pseudonym)
        expect(await (await owner.fetch('GET', `/api/v1${study}/exports/agreement.html`)).text()).toContain(
          'Failed the attention checks',
        )
      },
    )

    test('nobody got a text alone after its source', () => {
      expect(wire.length).toBeGreaterThan(1800)
      expect(breaches).toEqual([])
    })

    test('no response to a rater names a system, an item, a check or an expected answer', () => {
      expect(
        wire
          .filter((body) =>
            /system-(zeta|theta|iota|kappa|lambda)|item-\d|expect|"check|"repeat|purpose|unitId|screenId/.test(body),
          )
          .map((body) => body.slice(0, 300)),
      ).toEqual([])
      const screens = wire
        .filter((body) => body.startsWith('{"next"'))
        .flatMap((body) => JSON.parse(body).next.screen ?? [])
      expect(new Set(screens.map((screen) => Object.keys(screen).join()))).toEqual(
        new Set(['id,source,outputs,criteria']),
      )
      expect(screens.filter(({ id }) => !/^[\da-f]{8}-[\da-f]{4}-4/.test(id))).toEqual([])
    })
  },
)
