import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchModel, tinyModel } from '@/inference/metrics/neural/fixtures/scoring'
import { lacks } from '../dev/testing/needs'
import { runCommand } from '../dev/testing/run-command'

const base = path.join(import.meta.dirname, '../../inference/onnx/seq2seq/fixtures/flan-t5')

function writeArticles(folder: string): string {
  const text = (n: number) => `The bank rose by ${n} percent. It fell by ${n} later. Nobody of the ${n} knew why.`
  const file = path.join(folder, 'articles.jsonl')
  writeFileSync(file, Array.from({ length: 8 }, (_, n) => `${JSON.stringify({ text: text(n) })}\n`).join(''))
  return file
}

describe.skipIf(await lacks('torch'))('from a T5 checkpoint', () => {
  it('prepares data, sweeps epsilon, and generates with the model that it chose', async () => {
    const folder = scratchModel()
    const [articles, data, out] = [writeArticles(folder), path.join(folder, 'data'), path.join(folder, 'model')]
    const order = ['--order-model', tinyModel('albert'), '--order-label', 'entailment']
    const sizes = ['--sentences', '2..3', '--validation', '2']
    const prepared = await runCommand([
      'prepare-corpg',
      articles,
      '--out',
      data,
      '--generator',
      'copy',
      ...order,
      ...sizes,
    ])
    expect(prepared).toMatchObject({ status: 0, stdout: expect.stringContaining('holds 6 documents to train on') })

    const recipe = ['--epochs', '30', '--validate-every', '1000', '--warmup', '2', '--learning-rate', '0.02']
    const command = ['train-corpg', data, '--out', out, '--base', base, '--epsilon', '0.2,0.8', ...recipe]
    const trained = await runCommand([...command, '--json'], { OMP_NUM_THREADS: '1' })
    expect(trained.status, trained.stderr).toBe(0)
    const { model, runs } = JSON.parse(trained.stdout)
    expect(runs).toMatchObject([0.2, 0.8].map((epsilon) => ({ epsilon, documents: 6, best: { seen: 180 } })))

    // A second run trains nothing, and chooses by what the folders record.
    const file = path.join(out, 'epsilon-0.2', 'training.json')
    writeFileSync(file, readFileSync(file, 'utf8').replace(/"coh": [\d.]+/, '"coh": -1'))
    expect((await runCommand(command)).stdout).toMatch(/^0\.8 +30\.00.*chosen$[^]*--model \S+epsilon-0\.8$/m)

    const generate = ['generate', articles, '--generator', 'corpg', '--model', model, '--json']
    const { signatures, pairs } = JSON.parse((await runCommand(generate)).stdout)
    expect(signatures.corpg).toMatch(/^corpg\|v:2\|.*epsilon:0\.[28].*order-model:.*albert@.*variant:corpg$/)
    expect(pairs[0].provenance.graph.probabilities).toHaveLength(3)
    expect(await runCommand([...generate, '--lang', 'de'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('was trained on English, and these texts are German'),
    })
  })
})

it('takes ready-made pairs, and says how it read them and what it left out', async () => {
  const folder = scratchModel()
  const [file, out] = [path.join(folder, 'pairs.csv'), path.join(folder, 'data')]
  const row = (n: number, m = n) =>
    `The boat remained in the harbour for ${m} days owing to a storm.;The ferry stayed in the harbour for ${n} days because of a storm.;`
  const rows = ['paraphrase;sentence;position', ...[1, 2, 3, 4, 5, 6].map((n) => row(n)), row(7, 8)]
  const prepare = (...more: string[]) =>
    runCommand(['prepare-corpg', file, '--pairs', '--out', out, '--sentences', '2', '--validation', '1', ...more])
  writeFileSync(file, rows.join('\n'))
  expect(await prepare()).toMatchObject({
    stderr: expect.stringContaining('The source is in "sentence" and the output in "paraphrase"'),
    stdout: expect.stringMatching(/holds 2 documents[^]*negations differ: 1\.[^]*graphs are made up/),
  })
  expect((await prepare('--generator', 'copy')).stderr).toContain('cannot be used with')
  writeFileSync(file, `${rows.join('\n')}first`)
  expect((await prepare()).stderr).toContain('line 8: the position "first" is no number')
})

it.each([[['--lang', 'de']], [['--model', './no/such/folder']], [['--model', base]]])(
  'says how to make a model, given %j',
  async (model) => {
    const made = await runCommand(['generate', writeArticles(scratchModel()), '--generator', 'corpg', ...model])
    expect(made).toMatchObject({ status: 2, stderr: expect.stringMatching(/prepare-corpg.*train-corpg/) })
  },
)

it.each([
  [[], /is no data set.*prepare-corpg/],
  [['--epsilon', '0.5,2'], /from 0 to 1/],
  [['--epsilon', '0.3,0.5', '--variant', 'positions'], /reads no graph/],
])('refuses %j before it sets anything up', async (flags, message) => {
  const folder = scratchModel()
  const trained = await runCommand(['train-corpg', folder, '--out', path.join(folder, 'model'), ...flags])
  expect(trained).toMatchObject({ status: 2, stderr: expect.stringMatching(message) })
  expect(readdirSync(folder)).toEqual([])
})
