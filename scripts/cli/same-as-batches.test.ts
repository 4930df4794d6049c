import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Command } from 'commander'
import { afterAll, describe, expect, it, vi } from 'vitest'
import { findMetric } from '@/inference/metrics/list'
import type { TextPair } from '@/inference/metrics/metric'
import { wordModels } from '@/inference/mining/testing/word-models'
import { vectorsToBytes } from '@/inference/mining/vectors'
import { openModels } from '@/inference/onnx/open-models'
import { startMining } from '@/lib/batches/mining/start-mining'
import { startScoring } from '@/lib/batches/start-scoring'
import { generating, useBatches, worker, workspace } from '@/lib/batches/testing/batches'
import { db } from '@/lib/db/client'
import { command as generate } from './generate'
import { command as mine } from './mine'
import { command as score } from './score'
import { print, write } from './terminal/output'

// The commands run in this process, so that they and the worker meet the same faulty method.
vi.mock('./terminal/output')
vi.mock('./terminal/progress', () => ({
  inform() {},
  warn() {},
  warnOnce() {},
  startProgress: () => ({ update() {}, finish() {} }),
}))
vi.mock('@/inference/onnx/open-models', () => ({ openModels: vi.fn(() => wordModels()) }))
useBatches()

const folder = mkdtempSync(path.join(os.tmpdir(), 'parapanel-same-'))
afterAll(() => rmSync(folder, { recursive: true }))

/** The same file for both sides: uploaded to a project with a worker, and on disk for a command. */
async function bothSides(name: string, content: string) {
  writeFileSync(path.join(folder, name), content)
  async function run(command: Command, ...flags: string[]) {
    let printed = ''
    for (const output of [write, print]) vi.mocked(output).mockImplementation(async (text) => void (printed += text))
    await command.parseAsync([path.join(folder, name), '--json', ...flags], { from: 'user' })
    return JSON.parse(printed)
  }
  const project = await workspace(content, name)
  await worker()
  return { ...project, run }
}

it('generating survives a text that crashes, and tidies outputs', async () => {
  generating().mockImplementation(async (texts) => {
    if (texts.includes('Bad.')) throw new Error('out of range')
    return texts.map((text) => ({ output: ` Cafe\u0301\0 \ud800${text} ` }))
  })
  const sides = await bothSides('texts.txt', 'One.\nBad.\nThree.')
  const outputs = [{ output: 'Caf\u00e9 \ufffdOne.' }, { output: 'Caf\u00e9 \ufffdThree.' }]
  const failures = [{ item: '2', note: 'Unexpected error: out of range' }]

  expect(await sides.run(generate, '--generator', 'copy')).toMatchObject({ pairs: outputs, failures })
  expect((await sides.ended((await sides.generate()).id)).parts[0].failures).toEqual(failures)
  expect(await sides.pairs()).toMatchObject(outputs)
})

it('scoring survives a pair that crashes, and refuses a score that is not finite', async () => {
  vi.spyOn(findMetric('self-wer'), 'count').mockImplementation(async (pairs: TextPair[]) => {
    if (pairs.some(({ output }) => output === 'crash')) throw new Error('out of range')
    return pairs.map(({ output }) => ({ counts: output === 'endless' ? [1, 0] : [1, 2] }))
  })
  const sides = await bothSides('pairs.csv', 'source,output\na,fine\nb,crash\nc,endless\n')
  const expected = [
    { scores: { 'self-wer': 50 } },
    { scores: { 'self-wer': null }, notes: { 'self-wer': 'Unexpected error: out of range' } },
    { scores: { 'self-wer': null }, notes: { 'self-wer': 'The score is not a number.' } },
  ]

  expect(await sides.run(score, '--metrics', 'self-wer')).toMatchObject({
    pairs: expected,
    systems: [{ n: 3, scores: { 'self-wer': 50 }, scored: { 'self-wer': 1 } }],
  })
  await sides.ended((await startScoring(sides.actor, { ...sides.where, metrics: ['self-wer'] })).id)
  expect(await sides.pairs()).toMatchObject(expected)
})

describe('embedding', () => {
  const [first, second] = ['The ferry left at noon.', 'At noon the ferry left.']

  async function mining(models = wordModels()) {
    vi.mocked(openModels).mockReturnValue(models)
    const sides = await bothSides('articles.txt', `${first}\n${second}`)
    const batch = async () =>
      sides.ended((await startMining(sides.actor, { ...sides.where, options: { filter: false } })).id)
    return { ...sides, batch }
  }

  it('keeps the same keys and bytes in a folder as in the database', async () => {
    const { run, batch, where } = await mining()
    const kept = path.join(folder, 'kept')
    await run(mine, '--no-filter', '--embeddings', kept)
    await batch()
    const name = readdirSync(kept, { recursive: true, encoding: 'utf8' }).find((file) => file.endsWith('.vectors'))!
    const shard = readFileSync(path.join(kept, name))
    const rows = await db().sentenceVector.findMany({ where: { datasetId: where.datasetId } })
    expect(rows.map(({ key, vector }) => shard.includes(key) && shard.includes(vector))).toEqual([true, true])
  })

  it('uses a vector that release 1 stored', async () => {
    const models = wordModels()
    const { batch, where } = await mining(models)
    const [vector] = await (await wordModels().embedder('')).embed([first])
    // The key that release 1 gives the first sentence under this model.
    const key = 'Jq7rh_xxU65qMUgaIPte2z'
    await db().sentenceVector.create({ data: { datasetId: where.datasetId, key, vector: vectorsToBytes(vector) } })
    const { status, datasetId } = await batch()
    expect(status).toBe('done')
    expect(models.embedded).toEqual([second])
    expect(await db().output.count({ where: { system: { datasetId } } })).toBe(1)
  })

  it.each([
    ['Unexpected error: out of range', () => Promise.reject(new Error('out of range'))],
    ['Its vector holds numbers that are not finite.', async () => Float32Array.of(NaN)],
  ])('names a sentence that gets no vector: %s', async (cause, fault) => {
    const models = wordModels()
    vi.spyOn(await models.embedder(''), 'embed').mockImplementation((texts) =>
      Promise.all(texts.map((text) => (text === second ? fault() : Float32Array.of(1)))),
    )
    const { run, batch } = await mining(models)
    const message = `cannot embed the sentence "${second}". ${cause}`
    await expect(run(mine, '--no-filter', '--no-embeddings')).rejects.toThrow(message)
    expect((await batch()).parts.find(({ error }) => error)?.error).toContain(message)
  })
})
