import { beforeAll, expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { findMetric } from '@/inference/metrics/list'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { db, Prisma } from '../db/client'
import { toCsv } from '../formats/write-csv'
import { hideNewOutputs, reveal } from './destination'
import { getDataset } from './get-dataset'
import { importFile } from './import-file'
import { listDatasets } from './list-datasets'
import { listPairs } from './list-pairs'
import { findOutputIds, scanOutputs } from './scan-outputs'
import { newWorkspace } from './testing/workspace'

useTestDatabase()

// The first slices take 8, 16 and 32 sources at most, so these need at least four.
const random = seededRandom('scan')
const pairs = Array.from({ length: 120 }, (_, at) => ({
  item: `i${at >> 1}`,
  system: 'ab'[at % 2],
  source: `Source ${at >> 1} is ${at % 6 < 2 ? 'red' : 'blue'}.`,
  output: `Output ${at} is ${random() < 0.5 ? 'very green' : 'green, very'}.`,
  value: random() < 0.2 ? null : Math.floor(random() * 5) / 10,
  counts: [9 + (at % 3), 10, 7, 9, 5, 8, 3, 7, 2, 6],
}))
let actor, key

beforeAll(async () => {
  const workspace = await newWorkspace()
  const { projectId } = workspace
  actor = workspace.actor
  const rows = pairs.map(({ item, system, source, output }) => [item, system, source, output])
  const csv = toCsv(['item', 'system', 'source', 'output'], rows)
  const { id: datasetId } = await importFile(actor, { projectId, file: 'data.csv' }, [Buffer.from(csv)])
  key = { projectId, datasetId }
  const outputs = await db().output.findMany({ where: { system: { datasetId } }, orderBy: { id: 'asc' } })
  for (const metric of ['self-bleu', 'cosine']) {
    const { id: scorerId } = await db().scorer.create({ data: { metric, signature: `${metric} ${datasetId}` } })
    await db().datasetScorer.create({ data: { datasetId, metric, scorerId } })
    await db().score.createMany({
      data: pairs.map(({ value, counts }, at) => ({
        pairId: outputs[at].pairId,
        scorerId,
        value,
        counts: value === null ? [] : counts,
      })),
    })
  }
})

const scored = pairs.filter(({ value }) => value !== null)
const unscored = pairs.filter(({ value }) => value === null)

test.each([
  [{}, pairs],
  [{ sort: 'cosine' }, [...scored.toSorted((a, b) => a.value - b.value), ...unscored]],
  [{ sort: '-cosine' }, [...scored.toSorted((a, b) => b.value - a.value), ...unscored]],
  [
    { range: ['cosine:0.1..0.3'], system: ['b'] },
    scored.filter((p) => p.system === 'b' && p.value >= 0.1 && p.value <= 0.3),
  ],
  [{ search: 'GREEN red very' }, pairs.filter(({ source }) => source.includes('red'))],
  [{ search: '"very green"' }, pairs.filter(({ output }) => output.includes('very green'))],
  [{ item: 'i59' }, pairs.slice(-2)],
])('the pages for %j hold what one pass over all pairs gives', async (filter, expected) => {
  const found = []
  for (let offset = 0; offset < expected.length; offset += 25) {
    const { items, total } = await listPairs(actor, { ...key, ...filter, offset, limit: 25 })
    expect(total).toBe(expected.length)
    found.push(...items.map(({ output }) => output))
  }
  expect(found).toEqual(expected.map(({ output }) => output))
})

test('system scores are those of all pairs at once, to the last digit', async () => {
  const { systems } = await getDataset(actor, key)
  expect(systems.map(({ outputs }) => outputs)).toEqual([60, 60])
  for (const { name, scores } of systems) {
    const own = scored.filter(({ system }) => system === name)
    expect(scores).toEqual({
      cosine: { n: own.length, value: own.reduce((sum, { value }) => sum + value, 0) / own.length },
      'self-bleu': { n: own.length, value: findMetric('self-bleu').systemScore(own.map(({ counts }) => counts)) },
    })
  }
})

test('an import that ends during a scan is left out whole', async () => {
  const { id: systemId } = await db().system.create({ data: { datasetId: key.datasetId, name: 'late' } })
  await hideNewOutputs(db(), systemId)
  const copied = await db().output.findMany({ where: { system: { datasetId: key.datasetId, name: 'a' } } })
  await db().output.createMany({ data: copied.map(({ sourceId, pairId }) => ({ sourceId, pairId, systemId })) })
  expect((await listDatasets(actor, key)).items).toMatchObject([{ sources: 60, outputs: 120 }])
  let seen = 0
  await scanOutputs(key, async (tx, outputs) => {
    seen += (await tx.$queryRaw`SELECT o.id FROM ${outputs}`).length
    await reveal(tx, key.datasetId)
  })
  expect(seen).toBe(120)
  expect(await findOutputIds(key, Prisma.sql`true`)).toHaveLength(180)
})
