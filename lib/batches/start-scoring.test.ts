import { mkdtemp, rm } from 'node:fs/promises'
import { createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { findMetric } from '@/inference/metrics/list'
import { scorePairs } from '@/inference/metrics/score-pairs'
import { openModels } from '@/inference/onnx/open-models'
import { getDataset } from '../corpora/get-dataset'
import { startScoring } from './start-scoring'
import { useBatches, worker, workspace } from './testing/batches'
import { uploadFile } from './upload-file'

useBatches()

const rows = [
  {
    item: '1',
    system: 'a',
    source: 'The old ferry left the harbour at noon.',
    output: 'At noon the old ferry left.',
  },
  {
    item: '2',
    system: 'a',
    source: 'Nobody knew why it came back so soon.',
    output: 'Nobody knew why it came back early.',
  },
  {
    item: '1',
    system: 'b',
    source: 'The old ferry left the harbour at noon.',
    output: 'At noon the old ferry left.',
  },
  { item: '2', system: 'b', source: 'Nobody knew why it came back so soon.', output: '' },
]
const uploaded = () => workspace(JSON.stringify(rows), 'pairs.json')

test('an upload gets the scores that the command line gives, and can be sorted and filtered by them', async () => {
  const { actor, where, batchId, ended, pairs } = await uploaded()
  await worker()
  expect((await ended(batchId)).status).toBe('done')

  const { metrics, systems } = await getDataset(actor, where)
  expect(metrics.map(({ name }) => name)).toEqual(expect.arrayContaining(['self-bleu', 'self-ter', 'rouge-l']))
  const expected = await scorePairs(
    rows,
    metrics.map(({ name }) => ({ name })),
    { lang: 'en', models: openModels() },
  )
  for (const { name, signature } of metrics) {
    expect(signature).toBe(expected.signatures[name])
    for (const [at, system] of systems.entries())
      expect(system.scores[name]?.value).toBeCloseTo(expected.systems[at].scores[name]!, 9)
  }
  const found = async (input: object) => (await pairs(input)).map(({ item, system }) => item + system)
  expect(await found({ sort: '-self-bleu' })).toEqual(['2a', '1a', '1b', '2b'])
  expect(await found({ range: ['self-wer:100..', 'rouge-1:..0'] })).toEqual(['2b'])
  await expect(found({ sort: 'cosine' })).rejects.toThrow('has not been scored with "cosine"')
})

test('nothing is computed twice under one signature, in any data set of the project', async () => {
  const { actor, where, batchId, ended, pairs } = await uploaded()
  const count = vi.spyOn(findMetric('self-bleu'), 'count')
  const counted = () => count.mock.calls.flatMap(([some]) => some).length
  const score = async (lowerTokenized: boolean) =>
    ended((await startScoring(actor, { ...where, metrics: ['self-bleu'], lowerTokenized })).id)
  await worker()
  await ended(batchId)
  const asWritten = (await pairs())[0].scores['self-bleu']
  const again = await uploadFile(actor, { projectId: where.projectId, name: 'again' }, [
    Buffer.from(JSON.stringify(rows)),
  ])
  await ended(again.batchId!)
  expect(counted()).toBe(3)

  await score(true)
  expect(counted()).toBe(6)
  expect((await pairs())[0].scores['self-bleu']).toBeGreaterThan(asWritten!)
  expect((await score(false)).parts).toMatchObject([{ total: 3, reused: 3, devices: [] }])
  expect([counted(), (await pairs())[0].scores['self-bleu']]).toEqual([6, asWritten])
})

test('an unreachable hub fails the metric that needs it, with a clear message, and the others go on', async () => {
  const closed = createServer().listen(0, '127.0.0.1')
  await new Promise((resolve) => closed.once('listening', resolve))
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(closed.address() as AddressInfo).port}`)
  await new Promise((resolve) => closed.close(resolve))
  const folder = await mkdtemp(path.join(tmpdir(), 'models-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  vi.stubEnv('PARAPANEL_MODELS', folder)

  const { actor, where, ended } = await uploaded()
  await worker()
  const batch = await ended((await startScoring(actor, { ...where, metrics: ['cosine', 'self-wer'] })).id)
  expect(batch).toMatchObject({
    status: 'failed',
    parts: [{ state: 'failed', error: expect.stringMatching(/hub.*127\.0\.0\.1/) }, { state: 'done' }],
  })
})
