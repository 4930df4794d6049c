import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, mockEndpoint } from '@/inference/chat/testing/mock-endpoint'
import { db } from '../../db/client'
import { cancelBatch, retryBatch } from '../change-batch'
import { startScoring } from '../start-scoring'
import { texts, useBatches, worker } from '../testing/batches'

useBatches()

async function serve(handle: Parameters<typeof mockEndpoint>[0]) {
  const server = await mockEndpoint(handle)
  onTestFinished(server.close)
  vi.stubEnv('PARAPANEL_LLM_URL', server.url)
  vi.stubEnv('PARAPANEL_LLM_MODEL', 'small')
  return server
}

const llm = { systems: [{ generator: 'llm' }] }

test.each(['llm', 'llm-judge'])('cancelling %s aborts its requests, and keeps the replies so far', async (method) => {
  let [hanging, aborted] = [true, 0]
  const { seen } = await serve((_, response, count) =>
    hanging && count > 8 ? response.on('close', () => aborted++) : answer(response, '4'),
  )
  const { actor, where, generate, until, ended, pairs } = await texts(30)
  await worker()
  if (method === 'llm-judge') await ended((await generate()).id)
  const { id } = await (method === 'llm' ? generate(llm) : startScoring(actor, { ...where, metrics: [method] }))
  const stored = async () => (await pairs()).filter(({ scores }) => method === 'llm' || scores[method] === 4).length
  await vi.waitUntil(() => seen.length === 12, 60_000)

  await cancelBatch(actor, { ...where, batchId: id })
  await until(id, ({ parts }) => parts.some(({ done }) => done === 8))
  await vi.waitUntil(() => aborted === 4, 60_000)
  expect([await stored(), seen.length]).toEqual([8, 12])

  hanging = false
  await retryBatch(actor, { ...where, batchId: id })
  expect([(await ended(id)).status, await stored(), seen.length]).toEqual(['done', 30, 12 + 22])
})

test('a worker that stops keeps the replies so far, and the next asks only for the rest', async () => {
  const { seen } = await serve((_, response, count) => (count <= 8 || count > 12) && answer(response, 'Other words.'))
  const { generate, ended } = await texts(30)
  const first = await worker()
  const { id } = await generate(llm)
  await vi.waitUntil(() => seen.length === 12, 60_000)
  await first.stop()
  await worker()
  expect([(await ended(id)).parts[0].done, seen.length]).toEqual([30, 12 + 22])
})

test('a part that fails half way keeps its outputs, and says what the model was really sent', async () => {
  vi.stubEnv('PARAPANEL_LLM_CONCURRENCY', '1')
  await serve(({ body, prompt }, response) => {
    if ('temperature' in body) response.writeHead(400).end('{"error":"temperature is not supported"}')
    else if (prompt.endsWith('number 4.')) response.writeHead(402).end()
    else answer(response, 'Other words.')
  })
  const { where, generate, ended } = await texts(30)
  await worker()
  const note = expect.stringContaining('was sent: no temperature')
  expect((await ended((await generate(llm)).id)).parts[0]).toMatchObject({
    error: expect.stringContaining('HTTP 402'),
    done: 3,
    report: { notices: [note] },
  })
  const outputs = await db().output.findMany({ where: { system: { datasetId: where.datasetId } } })
  expect(outputs).toMatchObject([{ note }, { note }, { note }])
})
