import { expect, onTestFinished, test, vi } from 'vitest'
import { ParaPanelError } from '@/core/error'
import { answer, mockEndpoint } from '@/inference/chat/testing/mock-endpoint'
import { findMetric } from '@/inference/metrics/list'
import { renameSystem } from '../corpora/change-dataset'
import { getDataset } from '../corpora/get-dataset'
import { listDatasets } from '../corpora/list-datasets'
import { showScores } from '../corpora/score-variants'
import { cancelBatch, retryBatch } from './change-batch'
import { listBatches } from './get-batch'
import { startMining } from './mining/start-mining'
import { startScoring } from './start-scoring'
import { generating, shout, texts, useBatches, worker, workspace } from './testing/batches'
import { uploadFile } from './upload-file'

useBatches()

const rows = [1, 2, 3, 4].map((item) => ({
  item,
  system: 'a',
  source: `Ship ${item} left.`,
  output: `Boat ${item} went.`,
}))

/** A data set, and a judge that replies with a text or fails with a status. */
async function judged() {
  const space = await workspace(JSON.stringify(rows), 'pairs.json')
  const judge = { reply: (_prompt: string): string | number => '4' }
  const endpoint = await mockEndpoint(({ prompt }, response) => {
    const reply = judge.reply(prompt)
    if (typeof reply === 'string') answer(response, reply)
    else response.writeHead(reply).end(JSON.stringify({ error: { message: 'No.' } }))
  })
  onTestFinished(endpoint.close)
  vi.stubEnv('PARAPANEL_LLM_URL', endpoint.url)
  vi.stubEnv('PARAPANEL_LLM_MODEL', 'judge')
  await worker()
  const { actor, where, ended, pairs } = space
  return {
    ...space,
    judge,
    ask: async (question: string) =>
      ended((await startScoring(actor, { ...where, metrics: [{ name: 'llm-judge', options: { question } }] })).id),
    points: async () => (await pairs()).map(({ scores }) => scores['llm-judge']),
    variants: async () => (await getDataset(actor, where)).variants.filter(({ metric }) => metric === 'llm-judge'),
  }
}

test('pairs that a judge leaves without a score are counted by reason, and a retry asks only for them', async () => {
  const { actor, where, judge, ask, ended, points } = await judged()
  judge.reply = (prompt) =>
    /Ship 1/.test(prompt) ? '4' : /Ship 2/.test(prompt) ? 400 : `Unsure of ${prompt.match(/Ship \d/)}0`
  const batch = await ask('Good?')
  expect(batch).toMatchObject({ status: 'done', complete: false, parts: [{ total: 4, failed: 3, missing: 3 }] })
  expect(batch.parts[0].reasons).toEqual([
    { count: 2, varies: true, items: ['3', '4'], lasting: false, note: expect.stringContaining('no single point') },
    { count: 1, varies: false, items: ['2'], lasting: false, note: expect.stringContaining('400') },
  ])
  expect((await listBatches(actor, where)).items[0]).toEqual(batch)

  judge.reply = () => '2'
  await retryBatch(actor, { ...where, batchId: batch.id })
  expect(await ended(batch.id)).toMatchObject({ complete: true, parts: [{ reused: 1, missing: 0, reasons: [] }] })
  expect(await points()).toEqual([4, 2, 2, 2])
})

test('a judge that refuses every pair leaves neither a complete batch nor an empty column', async () => {
  const { judge, ask, variants } = await judged()
  judge.reply = () => 400
  expect(await ask('Good?')).toMatchObject({ complete: false, parts: [{ missing: 4 }] })
  expect(await variants()).toEqual([])
})

test('a lasting reason is reported by every batch, and not computed again', async () => {
  const { actor, where, batchId, ended } = await workspace(JSON.stringify(rows), 'pairs.json')
  const note = 'The source has no words.'
  const count = vi
    .spyOn(findMetric('self-wer'), 'count')
    .mockImplementation(async (pairs) => pairs.map(() => ({ counts: null, note })))
  await worker()
  const first = (await ended(batchId)).parts.filter(({ failed }) => failed > 0)
  const again = await ended((await startScoring(actor, { ...where, metrics: ['self-wer'] })).id)
  for (const parts of [first, again.parts])
    expect(parts).toMatchObject([{ missing: 4, reasons: [{ note, count: 4, lasting: true }] }])
  expect(count.mock.calls.flatMap(([pairs]) => pairs)).toHaveLength(4)
})

test('only a batch that succeeds displaces scores, and the earlier ones can be shown again', async () => {
  const { actor, where, judge, ask, points, variants } = await judged()
  await ask('Good?')
  judge.reply = () => 401
  expect((await ask('Fluent?')).status).toBe('failed')
  judge.reply = (prompt) => (/Ship 1/.test(prompt) ? '1' : 'Unsure')
  await ask('Short?')
  expect(await points()).toEqual([4, 4, 4, 4])

  judge.reply = () => '2'
  await ask('Fluent?')
  expect(await points()).toEqual([2, 2, 2, 2])
  const found = await variants()
  expect(
    found.map(({ options, shown, scored }) => [options.find(({ label }) => label === 'Question'), shown, scored]),
  ).toEqual([
    [{ label: 'Question', value: 'Good?' }, false, 4],
    [{ label: 'Question', value: 'Fluent?' }, true, 4],
    [{ label: 'Question', value: 'Short?' }, false, 1],
  ])
  const { scorerId } = found[0]
  await showScores(actor, { ...where, scorerId })
  expect(await points()).toEqual([4, 4, 4, 4])

  const other = await texts(1)
  await expect(showScores(other.actor, { ...other.where, scorerId })).rejects.toThrow('no such scores')
})

test('a failed or cancelled batch leaves no empty system or data set, and can still be retried', async () => {
  const { actor, where, generate, ended } = await texts(3)
  const listed = async () => (await listDatasets(actor, where)).items.map(({ name, systems }) => [name, ...systems])
  const mining = await startMining(actor, where)
  expect(await listed()).toHaveLength(2)
  await cancelBatch(actor, { ...where, batchId: mining.id })

  const spy = generating().mockRejectedValue(new ParaPanelError('unavailable', 'Down.'))
  await worker()
  const failed = await ended((await generate()).id)
  const uncut = await ended((await generate({ sentences: 5 })).id)
  expect([failed.status, failed.parts[0].missing, uncut.status]).toEqual(['failed', 3, 'failed'])
  expect(await listed()).toEqual([['texts']])

  spy.mockImplementation(async (sources) => shout(sources))
  await retryBatch(actor, { ...where, batchId: failed.id })
  expect((await ended(failed.id)).complete).toBe(true)
  await uploadFile(actor, { projectId: where.projectId, name: uncut.datasetName }, [Buffer.from('A text.')])
  expect(await listed()).toEqual([[uncut.datasetName], ['texts', 'copy']])
  await retryBatch(actor, { ...where, batchId: uncut.id })
  expect((await ended(uncut.id)).datasetName).toBe(`${uncut.datasetName} (2)`)
})

test('a system is not renamed under a running batch, and later batches go on with its new name', async () => {
  const { actor, where, generate, ended } = await texts(3)
  const { stop } = await worker()
  await ended((await generate({ limit: 1 })).id)
  await stop()
  const { id: batchId } = await generate({ limit: 2 })
  const [{ id: systemId }] = (await getDataset(actor, where)).systems
  const rename = () => renameSystem(actor, { ...where, systemId, name: 'baseline' })
  await expect(rename()).rejects.toThrow('Generate with copy')

  await cancelBatch(actor, { ...where, batchId })
  await rename()
  await retryBatch(actor, { ...where, batchId })
  await worker()
  await ended(batchId)
  await ended((await generate()).id)
  expect((await getDataset(actor, where)).systems).toMatchObject([{ name: 'baseline', outputs: 3 }])
})
