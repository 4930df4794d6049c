import { mkdtemp, rm } from 'node:fs/promises'
import { createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { ParaPanelError } from '@/inference/error'
import { copy } from '@/inference/generators/copy'
import type { Generated } from '@/inference/generators/generator'
import { findMetric } from '@/inference/metrics/list'
import { scorePairs } from '@/inference/metrics/score-pairs'
import type { DownloadProgress } from '@/inference/models'
import { openModels } from '@/inference/onnx/open-models'
import { useTestDatabase } from '@/scripts/testing/database'
import { getDataset } from '../corpora/get-dataset'
import { listDatasets } from '../corpora/list-datasets'
import { listPairs } from '../corpora/list-pairs'
import { newWorkspace } from '../corpora/testing/workspace'
import { db } from '../db/client'
import { cancelRun, retryRun } from './change-run'
import { getRun, listRuns, type RunView } from './get-run'
import { startGeneration } from './start-generation'
import { startScoring } from './start-scoring'
import { startWorker, type WorkerOptions } from './start-worker'
import { uploadFile } from './upload-file'

useTestDatabase()
afterEach(async () => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
  await db().run.deleteMany()
})

async function worker(options: WorkerOptions = {}) {
  const started = await startWorker({ pollMs: 20, leaseMs: 2000, ...options })
  let stopped: Promise<void> | undefined
  const stop = () => (stopped ??= started.stop())
  onTestFinished(stop)
  return { stop }
}

async function workspace(content: string, file: string) {
  const { actor, projectId } = await newWorkspace()
  const { id: datasetId, batchId } = await uploadFile(actor, { projectId, file }, [Buffer.from(content)])
  const where = { projectId, datasetId }
  const until = (id: string, check: (run: RunView) => unknown) =>
    vi.waitUntil(() => getRun(actor, { projectId, batchId: id }).then((run) => (check(run) ? run : undefined)), {
      timeout: 60_000,
      interval: 30,
    })
  return {
    actor,
    where,
    batchId: batchId ?? '',
    until,
    ended: (id: string) => until(id, ({ status }) => status !== 'running'),
    generate: (input = {}) => startGeneration(actor, { ...where, systems: [{ generator: 'copy' }], ...input }),
    pairs: async (input = {}) => (await listPairs(actor, { ...where, limit: 1000, ...input })).items,
  }
}

const texts = (count: number) =>
  workspace(Array.from({ length: count }, (_, at) => `Text number ${at + 1}.`).join('\n'), 'texts.txt')
const shout = (sources: string[]): Generated[] => sources.map((source) => ({ output: `${source} Yes!` }))
const generating = () => vi.spyOn(copy, 'generate').mockImplementation(async (sources) => shout(sources))

/** Lets a generator's nth call hang until it is released. */
function holdCall(number: number) {
  let [calls, release] = [0, () => {}]
  const held = new Promise<void>((resolve) => (release = resolve))
  const spy = generating().mockImplementation(async (sources) => {
    if (++calls === number) await held
    return shout(sources)
  })
  return { spy, release, reached: () => vi.waitUntil(() => calls >= number, 60_000) }
}

describe('scoring', () => {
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
    const run = await ended((await startScoring(actor, { ...where, metrics: ['cosine', 'self-wer'] })).id)
    expect(run).toMatchObject({
      status: 'failed',
      parts: [{ state: 'failed', error: expect.stringMatching(/hub.*127\.0\.0\.1/) }, { state: 'done' }],
    })
  })
})

describe('generation', () => {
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
      (await pairs({ datasetId })).map(({ item, system, output, scores }) => [
        item,
        system,
        output,
        scores['self-wer'],
      ]),
    ).toEqual([
      ['a#1', 'copy', 'One fell. Two rose. Yes!', 25],
      ['a#2', 'copy', 'Three ran. Four sat. Yes!', 25],
      ['c#1', 'copy', 'Six came. Seven left. Yes!', 25],
    ])
    expect(spy.mock.calls.flatMap(([sources]) => sources)).toHaveLength(3)
    await ended((await generate({ sentences: 2, seed: 2 })).id)
    expect((await getDataset(actor, { ...where, datasetId })).systems.map(({ name }) => name)).toEqual([
      'copy',
      'copy-2',
    ])
  })

  test('a trial touches no data set and is listed nowhere', async () => {
    const { actor, where, generate, ended, pairs } = await texts(10)
    await worker()
    const { id, datasetId } = await generate({ trial: true })
    await ended(id)
    expect([(await pairs({ datasetId })).length, (await pairs()).length]).toEqual([3, 0])
    expect([
      (await listDatasets(actor, where)).total,
      (await listRuns(actor, { projectId: where.projectId })).total,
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
    expect(await db().run.count()).toBe(0)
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
    const run = await ended(id)
    expect(run.status).toBe('done')
    expect(run.parts[0].failures).toEqual([
      { item: '2', note: 'Unexpected error: out of range' },
      { item: '4', note: 'Cut off.' },
    ])

    spy.mockClear().mockImplementation(async (sources) => shout(sources))
    await retryRun(actor, { ...where, batchId: id })
    expect((await ended(id)).parts[0]).toMatchObject({ total: 5, reused: 3, failed: 0 })
    expect(spy.mock.calls.map(([sources]) => sources)).toEqual([['Text number 2.', 'Text number 4.']])
    expect((await pairs()).map(({ output }) => output).slice(0, 2)).toEqual(['ab\ufffd', 'Text number 2. Yes!'])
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
})

describe('interruptions', () => {
  test('outputs and a download show as they come; cancelling stops the work, and resuming finishes it', async () => {
    const { actor, where, generate, until, ended, pairs } = await texts(80)
    const { spy, release, reached } = holdCall(2)
    let hooks: { signal: AbortSignal; onProgress(progress: DownloadProgress): void } | undefined
    await worker({ openModels: (given) => openModels((hooks = given)) })
    const { id } = await generate()
    await reached()
    hooks!.onProgress({ model: 'a/b', loaded: 1, total: 4 })
    const run = await until(id, ({ parts }) => parts[0].download)
    expect(run.parts[0]).toMatchObject({ state: 'running', done: 32, total: 80, download: { loaded: 1 } })
    expect(run.secondsLeft).not.toBeNull()

    await cancelRun(actor, { ...where, batchId: id })
    await vi.waitUntil(() => hooks!.signal.aborted, 60_000)
    release()
    expect([(await ended(id)).status, (await pairs()).length, spy.mock.calls.length]).toEqual(['cancelled', 32, 2])

    await retryRun(actor, { ...where, batchId: id })
    expect([(await ended(id)).status, (await pairs()).length]).toEqual(['done', 80])
  })

  test('another worker takes over the step of one that has gone silent, whose late result changes nothing', async () => {
    const { generate, ended, pairs } = await texts(80)
    const { release, reached } = holdCall(2)
    const silent = await worker({ leaseMs: 60_000 })
    const { id } = await generate()
    await reached()
    await worker()
    await vi.waitUntil(async () => {
      await db().runStep.updateMany({
        where: { state: 'working', attempts: 1, size: 32 },
        data: { leasedUntil: new Date(0) },
      })
      return (await pairs()).length === 80
    }, 60_000)
    const before = await ended(id)
    release()
    await silent.stop()
    expect(before.parts[0]).toMatchObject({ done: 80, total: 80 })
    expect([await ended(id), (await pairs()).length]).toEqual([before, 80])
  })

  test('a stopped worker hands its step back, and steps that the queue has lost are queued again', async () => {
    const { generate, ended, pairs } = await texts(100)
    const { release, reached } = holdCall(1)
    const first = await worker({ leaseMs: 60_000 })
    const { id } = await generate()
    await reached()
    const stopping = first.stop()
    release()
    await stopping
    expect(await db().runStep.count({ where: { state: 'working' } })).toBe(0)

    await db().$executeRaw`DELETE FROM pgboss.job`
    await db().runStep.updateMany({ where: { state: 'queued' }, data: { leasedUntil: new Date(0) } })
    await worker()
    expect([(await ended(id)).status, (await pairs()).length]).toEqual(['done', 100])
  })

  test('three workers do each step once', async () => {
    const { generate, ended, pairs } = await texts(300)
    const spy = generating()
    for (let count = 0; count < 3; count++) await worker({ leaseMs: 30_000 })
    expect((await ended((await generate()).id)).status).toBe('done')
    expect(spy.mock.calls.flatMap(([sources]) => sources)).toHaveLength(300)
    expect((await pairs()).filter(({ scores }) => 'self-ter' in scores)).toHaveLength(300)
  })

  test('a batch says when no worker takes it, and gives up a step that keeps killing workers', async () => {
    const { generate, until, ended } = await texts(1)
    const { id } = await generate()
    await db().run.update({ where: { id }, data: { queuedAt: new Date(Date.now() - 60_000) } })
    expect((await until(id, () => true)).unattended).toBe(true)
    await db().runStep.updateMany({ data: { attempts: 10 } })
    await worker()
    expect((await ended(id)).parts[0].error).toContain('out of memory')
  })
})
