import { expect, onTestFinished, test, vi } from 'vitest'
import { ParaPanelError } from '@/core/error'
import { mine } from '@/inference/mining/mine'
import { miningOptions } from '@/inference/mining/options'
import { wordModels } from '@/inference/mining/testing/word-models'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { listPairs } from '../../corpora/list-pairs'
import { newWorkspace } from '../../corpora/testing/workspace'
import { db } from '../../db/client'
import { retryBatch } from '../change-batch'
import { getBatch } from '../get-batch'
import { startWorker } from '../start-worker'
import { uploadFile } from '../upload-file'
import { getMining, listScores } from './get-mining'
import { selectPairs } from './select-pairs'
import { startMining } from './start-mining'

useTestDatabase()

// More sentences than one step embeds. Every tenth recurs in the second article, with a word more.
const sentence = (at: number) => `The ${[...'abcdefghijklmnopqrst'].map((letter) => letter + at).join(' ')}`
const articles = [
  { id: 'first', text: Array.from({ length: 600 }, (_, at) => `${sentence(at)}.`).join('\n') },
  { id: 'second', text: Array.from({ length: 60 }, (_, at) => `${sentence(10 * at)} too.`).join('\n') },
]

async function setUp() {
  const { actor, projectId } = await newWorkspace()
  const content = Buffer.from(articles.map((article) => JSON.stringify(article)).join('\n'))
  const { id: from } = await uploadFile(actor, { projectId, file: 'articles.jsonl' }, [content])
  const models = wordModels()
  const worker = await startWorker({ pollMs: 20, openModels: () => models })
  onTestFinished(() => worker.stop())
  const ended = (batchId: string) =>
    vi.waitUntil(
      () => getBatch(actor, { projectId, batchId }).then((batch) => batch.status !== 'running' && batch),
      60_000,
    )
  async function mined(options: object) {
    const { id, datasetId } = await startMining(actor, { projectId, datasetId: from, options })
    return { batch: await ended(id), where: { projectId, datasetId } }
  }
  return { actor, models, ended, mined }
}

test('a batch finds what the command finds, and another threshold embeds nothing again', async () => {
  const { actor, models, mined } = await setUp()
  const options = miningOptions.parse({})
  const expected = await mine(() => articles, { lang: 'en', options, models: wordModels() })
  const { batch, where } = await mined(options)
  expect(batch.status).toBe('done')
  expect(await getMining(actor, where)).toMatchObject({ funnel: expected.funnel, signature: expected.signature })
  const { items } = await listPairs(actor, { ...where, limit: 1000 })
  expect(items.length).toBeGreaterThan(50)
  expect(
    items.map(({ source, output, detail, scores }) => ({
      source,
      output,
      ...(detail as object),
      cosine: scores.cosine,
    })),
  ).toEqual(expected.pairs)
  expect(await db().miningChunk.count()).toBe(0)

  const stricter = await mined({ threshold: 0.98 })
  expect(models.embedded).toHaveLength(660)
  expect((await listPairs(actor, stricter.where)).total).toBe(
    expected.pairs.filter(({ cosine }) => cosine >= 0.98).length,
  )

  const { values } = await listScores(actor, { ...where, metric: 'cosine' })
  const selection = await selectPairs(actor, { ...where, range: ['cosine:0.98..'] })
  expect(selection.pairs).toBe(values.filter((value) => Number(value) >= 0.98).length)
  const selected = await listPairs(actor, { ...where, datasetId: selection.id, limit: 1 })
  expect(selected.items[0]).toMatchObject({ detail: items[0].detail, scores: items[0].scores })
  await expect(selectPairs(actor, { ...where, range: ['cosine:..0'] })).rejects.toThrow(/No pair/)
})

test('a retry goes on where the batch failed, and doubles nothing', async () => {
  const { actor, models, mined, ended } = await setUp()
  const embedder = await models.embedder('')
  vi.spyOn(models, 'embedder')
    .mockResolvedValueOnce(embedder)
    .mockRejectedValueOnce(new ParaPanelError('unavailable', 'No hub.'))
  const { batch, where } = await mined({ threshold: 0.9, search: 'approximate' })
  expect(batch.parts.map(({ error }) => error)).toContain('No hub.')
  for (let retries = 0; retries < 2; retries++) {
    await retryBatch(actor, { projectId: where.projectId, batchId: batch.id })
    expect((await ended(batch.id)).status).toBe('done')
    expect((await listPairs(actor, where)).total).toBe(60)
  }
  expect(models.embedded).toHaveLength(660)
})

test('a filter that removes every article fails the batch by name', async () => {
  const { batch } = await (await setUp()).mined({ minCharacters: 1_000_000 })
  expect(batch.parts[0].error).toMatch(/length filter/)
})
