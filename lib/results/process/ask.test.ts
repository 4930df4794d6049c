import { fork } from 'node:child_process'
import { EventEmitter } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import { afterEach, expect, test, vi } from 'vitest'
import { abandonable } from '../../abandonment'
import { analysisOptions } from '../../ratings/analysis-options'
import { cachedReport } from '../get-results'
import { ask, stopAnalysts } from './ask'

/** A process that works until the test answers for it. */
class Analyst extends EventEmitter {
  send = vi.fn()
  unref = () => this
  kill = vi.fn(() => void process.nextTick(() => this.kill.mock.calls.length === 1 && this.emit('exit')))
}
vi.mock('node:child_process', () => ({ fork: vi.fn(() => new Analyst()) }))
vi.mock('../../db/client', async (original) => ({ ...(await original<object>()), databaseUrl: () => '' }))

const analysts = () => vi.mocked(fork).mock.results.map(({ value }) => value as Analyst)
afterEach(() => {
  stopAnalysts()
  vi.mocked(fork).mockClear()
})

function request(work: () => Promise<unknown>) {
  const controller = new AbortController()
  const outcome = abandonable(controller.signal, work).catch((error) => error.code)
  return { outcome, drop: () => (controller.abort(), setImmediate()) }
}

const report = (id: string, seed = 1) =>
  request(() =>
    cachedReport({
      subject: { kind: 'study', id, name: id, version: '1', foundAt: 0 },
      options: analysisOptions.parse({ seed }),
      correlate: false,
    }),
  )

test('a shared report goes on while anyone waits for it, and is then kept', async () => {
  const [first, second] = [report('shared'), report('shared')]
  await setImmediate()
  await first.drop()
  const [analyst] = analysts()
  expect(analyst.kill).not.toHaveBeenCalled()
  analyst.emit('message', { result: 'done' })
  expect([await second.outcome, await report('shared').outcome]).toEqual(['done', 'done'])
  expect(analyst.send).toHaveBeenCalledOnce()
})

test('an abandoned report is stopped, one that waits never starts, and asking again works', async () => {
  const [first, second, waiting] = [report('left'), report('left'), report('left', 2)]
  await setImmediate()
  await waiting.drop()
  expect(await waiting.outcome).toBe('unavailable')
  await first.drop()
  void second.drop()
  const again = report('left')
  expect(await second.outcome).toBe('unavailable')
  await setImmediate()
  expect(analysts().map(({ send, kill }) => [send.mock.calls.length, kill.mock.calls.length > 0])).toEqual([
    [1, true],
    [1, false],
  ])
  analysts()[1].emit('message', { result: 'done' })
  expect(await again.outcome).toBe('done')
})

test('an import is not abandoned', async () => {
  const upload = request(() => ask('set', 'readUpload', 'set', 'file', {} as never))
  await upload.drop()
  analysts()[0].emit('message', { result: 'stored' })
  expect(await upload.outcome).toBe('stored')
})

test('the queue holds 30 calls of a subject and 100 in all, and abandoned ones free their place', async () => {
  const fill = (id: string, count: number) => Array.from({ length: count }, (_, seed) => report(id, seed))
  const queued = fill('a', 30)
  expect(await report('a', 30).outcome).toBe('rate-limited')
  queued.push(...fill('b', 30), ...fill('c', 30), ...fill('d', 10))
  expect(await report('e').outcome).toBe('rate-limited')
  await queued[99].drop()
  const admitted = report('e')
  await Promise.all([admitted, ...queued].map(({ drop }) => drop()))
  expect(await admitted.outcome).toBe('unavailable')
})
