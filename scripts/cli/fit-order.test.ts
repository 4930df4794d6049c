import { readdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
import { scratchModel, tinyModel } from '@/inference/metrics/neural/fixtures/scoring'
import { runCommand } from '../dev/testing/run-command'

/** Texts whose sentences open with the letters A to E in turn. */
function writeCorpus(folder: string, texts: number): string {
  const text = (n: number) => [...'ABCDE'].map((letter) => `${letter} bank rose by ${n} percent.`).join(' ')
  const file = path.join(folder, 'texts.jsonl')
  writeFileSync(file, Array.from({ length: texts }, (_, n) => `${JSON.stringify({ text: text(n) })}\n`).join(''))
  return file
}

it('fits a head that check-order and score then use', async () => {
  const folder = scratchModel()
  const [texts, head, pairs] = [writeCorpus(folder, 60), path.join(folder, 'head.json'), path.join(folder, 'pairs.csv')]
  const fit = await runCommand(['fit-order', texts, '--model', tinyModel('roberta'), '--out', head, '--lang', 'de'])
  expect(fit).toMatchObject({ status: 0, stdout: expect.stringContaining('Fitted on 240 pairs from 60 texts') })

  const check = JSON.parse((await runCommand(['check-order', texts, '--model', head, '--lang', 'de', '--json'])).stdout)
  expect(check).toMatchObject({ accuracy: { value: 1, n: 240 }, documents: [{ order: 'source', coh: 100 }, {}] })
  expect(check.documents[1].coh).toBeLessThan(100)

  writeFileSync(pairs, 'source,output\nNone.,A bank rose by 7 percent. B bank rose by 7 percent.\n')
  const score = await runCommand([
    'score',
    pairs,
    '--metrics',
    'coh',
    '--model',
    `coh=${head}`,
    '--lang',
    'de',
    '--json',
  ])
  expect(JSON.parse(score.stdout).pairs[0].scores).toEqual({ coh: 100 })
  expect(score.stderr).toMatch(/Models ran on: (cpu|cuda|webgpu)/)
})

it.each([
  ['head.json', /at least 100 pairs/],
  ['missing/head.json', /its folder cannot be written/],
  ['head.txt', /ends in .json/],
])('refuses a small corpus or a bad --out (%s) before loading a model', async (out, message) => {
  const folder = scratchModel()
  const fit = await runCommand(['fit-order', writeCorpus(folder, 5), '--out', path.join(folder, out)])
  expect(fit).toMatchObject({ status: 2, stderr: expect.stringMatching(message) })
  expect(readdirSync(folder)).toEqual(['texts.jsonl'])
})
