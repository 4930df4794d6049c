import { expect, test } from 'vitest'
import { ParaPanelError } from '@/core/error'
import { getDataset } from '../corpora/get-dataset'
import { listDatasets } from '../corpora/list-datasets'
import { db } from '../db/client'
import { retryBatch } from './change-batch'
import { listBatches } from './get-batch'
import { generating, shout, texts, useBatches, worker, workspace } from './testing/batches'

useBatches()

const articles = () =>
  workspace(
    'id,text\na,One fell. Two rose. Three ran. Four sat. Five hid.\nb,Too short.\nc,Six came. Seven left.',
    'news.csv',
  )

test('cuts documents, generates and scores, and a later batch goes on in the same data set', async () => {
  const { actor, where, generate, ended, pairs } = await articles()
  const spy = generating()
  await worker()
  const { id, datasetId } = await generate({ sentences: 2, limit: 2 })
  expect((await ended(id)).status).toBe('done')
  await ended((await generate({ sentences: 2 })).id)

  expect(
    (await pairs({ datasetId })).map(({ item, system, output, scores }) => [item, system, output, scores['self-wer']]),
  ).toEqual([
    ['a#1', 'copy', 'One fell. Two rose. Yes!', 25],
    ['a#2', 'copy', 'Three ran. Four sat. Yes!', 25],
    ['c#1', 'copy', 'Six came. Seven left. Yes!', 25],
  ])
  expect(spy.mock.calls.flatMap(([sources]) => sources)).toHaveLength(3)
  await ended((await generate({ sentences: 2, seed: 2 })).id)
  expect((await getDataset(actor, { ...where, datasetId })).systems.map(({ name }) => name)).toEqual(['copy', 'copy-2'])
})

test('documents that take several transactions to store keep their order, and are not doubled', async () => {
  const article = Array.from({ length: 30 }, (_, at) => `Number ${at} fell.`).join(' ')
  const { generate, ended, pairs } = await workspace(`id,text\na,${article}`, 'news.csv')
  await worker()
  const { id, datasetId } = await generate({ sentences: 1, limit: 25 })
  expect((await ended(id)).status).toBe('done')
  expect((await ended((await generate({ sentences: 1 })).id)).status).toBe('done')
  expect((await pairs({ datasetId })).map(({ item }) => item)).toEqual(
    Array.from({ length: 30 }, (_, at) => `a#${at + 1}`),
  )
})

test('a trial touches no data set and is listed nowhere', async () => {
  const { actor, where, generate, ended, pairs } = await texts(10)
  await worker()
  const { id, datasetId } = await generate({ trial: true })
  await ended(id)
  expect([(await pairs({ datasetId })).length, (await pairs()).length]).toEqual([3, 0])
  expect([
    (await listDatasets(actor, where)).total,
    (await listBatches(actor, { projectId: where.projectId })).total,
  ]).toEqual([1, 0])
})

test('texts too short to cut end the batch with the reason', async () => {
  const { generate, ended } = await articles()
  await worker()
  const { status, parts } = await ended((await generate({ sentences: 9 })).id)
  expect([status, parts[0].error, parts[1].state]).toEqual([
    'failed',
    expect.stringContaining('No text has 9 sentences'),
    'stopped',
  ])
})

test('wrong options are refused before anything starts', async () => {
  const { generate } = await texts(1)
  const systems = [{ generator: 'copy' }, { generator: 'llm', options: { temperature: 9 } }]
  await expect(generate({ systems })).rejects.toMatchObject({ fields: [{ path: 'systems.1.options.temperature' }] })
  expect(await db().batch.count()).toBe(0)
})

test('a text that fails or throws fails alone, and a retry takes up only those', async () => {
  const { actor, where, generate, ended, pairs } = await texts(5)
  const spy = generating().mockImplementation(async (sources) => {
    if (sources.includes('Text number 2.')) throw new Error('out of range')
    return sources.map((source) =>
      source.includes('4') ? { output: null, note: 'Cut off.' } : { output: 'a\0b\ud83d' },
    )
  })
  await worker()
  const { id } = await generate()
  const batch = await ended(id)
  expect(batch.status).toBe('done')
  expect(batch.parts[0].failures).toEqual([
    { item: '2', note: 'Unexpected error: out of range' },
    { item: '4', note: 'Cut off.' },
  ])

  spy.mockClear().mockImplementation(async (sources) => shout(sources))
  await retryBatch(actor, { ...where, batchId: id })
  expect((await ended(id)).parts[0]).toMatchObject({ total: 5, reused: 3, failed: 0 })
  expect(spy.mock.calls.map(([sources]) => sources)).toEqual([['Text number 2.', 'Text number 4.']])
  expect((await pairs()).map(({ output }) => output).slice(0, 2)).toEqual(['ab\ufffd', 'Text number 2. Yes!'])
})

test('an error that every text meets fails the system, not the texts', async () => {
  const { generate, ended } = await texts(3)
  generating().mockRejectedValue(new Error('no kernel'))
  await worker()
  expect((await ended((await generate()).id)).parts[0]).toMatchObject({
    error: 'Unexpected error: no kernel',
    failed: 0,
  })
})

test('one system’s failure leaves the others running and scored', async () => {
  const { generate, ended, pairs } = await texts(2)
  generating().mockRejectedValueOnce(new ParaPanelError('unavailable', 'The model is gone.'))
  await worker()
  const { status, parts } = await ended(
    (await generate({ systems: [{ generator: 'copy' }, { generator: 'copy' }] })).id,
  )
  expect([
    status,
    ...parts
      .slice(0, 2)
      .map(({ error }) => error)
      .sort(),
  ]).toEqual(['failed', 'The model is gone.', null])
  expect((await pairs()).map(({ scores }) => 'self-bleu' in scores)).toEqual([true, true])
})
