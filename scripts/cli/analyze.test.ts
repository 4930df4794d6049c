import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'
import { writeBundle } from '@/lib/ratings/bundle/write-bundle'
import { readRatings } from '@/lib/ratings/files/read-ratings'
import { runCommand } from '../dev/testing/run-command'

const folder = mkdtempSync(path.join(tmpdir(), 'parapanel-analyze-'))
afterAll(() => rmSync(folder, { recursive: true }))

function file(name: string, lines: string[]): string {
  writeFileSync(path.join(folder, name), lines.join('\n'))
  return path.join(folder, name)
}

const [a, b] = [
  [1, 2, 5, 5, 2, 1],
  [2, 2, 5, 2, 1, 1],
]
const rows = a.flatMap((score, item) => [
  `${item},t5,one two three four,one ${'two '.repeat(score)},A,${score}`,
  `${item},t5,,,B,${b[item]}`,
])
const ratings = file('ratings.csv', ['item,system,source,output,rater,score', ...rows])

describe('parapanel analyze', () => {
  it('prints agreement, means and correlations as JSON', async () => {
    const scores = file('scores.csv', ['item,system,mine', ...a.map((score, item) => `${item},t5,${-score - b[item]}`)])
    const { status, stdout } = await runCommand([
      'analyze',
      ratings,
      '--scale',
      '1..5',
      '--metrics',
      'self-wer',
      '--scores',
      scores,
      '--json',
    ])
    const interval = [expect.any(Number), expect.any(Number)]
    expect(status).toBe(0)
    expect(JSON.parse(stdout).criteria).toMatchObject([
      {
        criterion: 'score',
        scale: [1, 5],
        agreement: { 'cohen-quadratic': { value: expect.closeTo(56 / 89, 9), ci: interval, n: 6 } },
        systems: [{ system: 't5', mean: expect.closeTo(29 / 12, 9), ci: interval, n: 6 }],
        correlations: [
          {
            metric: 'mine',
            level: 'output',
            n: 6,
            pearson: { value: expect.closeTo(-1, 9), ci: interval },
            kendall: { value: -1 },
          },
          {
            metric: 'mine',
            level: 'system',
            n: 1,
            pearson: { value: null, reason: 'a correlation needs at least three systems' },
          },
          { metric: 'self-wer', level: 'output', n: 6 },
          { metric: 'self-wer', level: 'system' },
        ],
      },
    ])
  })

  it('prints tables, and writes them for a paper', async () => {
    const { stdout } = await runCommand(['analyze', ratings, '--export', path.join(folder, 'tables')])
    expect(stdout).toMatch(/No scale was stated.*Cohen’s kappa \(quadratic\) +0\.629 \[/s)
    expect(readFileSync(path.join(folder, 'tables/human.tex'), 'utf8')).toContain('t5 & 2.42')
  })

  it('overwrites an earlier export, but no input and no other file', async () => {
    const tables = path.join(folder, 'again')
    const run = async (input: string, target: string) =>
      (await runCommand(['analyze', input, '--resamples', '0', '--export', target])).status
    expect([await run(ratings, tables), await run(ratings, tables)]).toEqual([0, 0])
    const [input, other] = ['again/human.csv', 'pairs.csv'].map((name) => file(name, ['item,rater,score', '1,a,1']))
    expect([await run(input, tables), await run(ratings, folder)]).toEqual([2, 2])
    for (const kept of [input, other]) expect(readFileSync(kept, 'utf8')).toBe('item,rater,score\n1,a,1')
  })

  it('scores a bundle in its own language', async () => {
    const evaluation = await readRatings(ratings)
    evaluation.about.lang = 'de'
    const bundle = path.join(folder, 'bundle.zip')
    await writeFile(bundle, writeBundle(evaluation))

    const { stdout } = await runCommand(['analyze', bundle, '--metrics', 'self-wer', '--resamples', '0', '--json'])
    expect(JSON.parse(stdout).about.lang).toBe('de')
    const overridden = await runCommand([
      'analyze',
      bundle,
      '--metrics',
      'self-wer',
      '--resamples',
      '0',
      '--json',
      '--lang',
      'fr',
    ])
    expect(JSON.parse(overridden.stdout).about.lang).toBe('fr')
  })

  it('exits with 2 and names the line of a score outside the scale', async () => {
    const { status, stdout, stderr } = await runCommand(['analyze', ratings, '--scale', 'score=1..4'])
    expect([status, stdout]).toEqual([2, ''])
    expect(stderr).toContain('ratings.csv, line 6: the score 5 is outside the scale 1..4')
  })
})
