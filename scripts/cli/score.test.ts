import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { runCommand } from '../dev/testing/run-command'

const folder = mkdtempSync(path.join(os.tmpdir(), 'score-'))
afterAll(() => rmSync(folder, { recursive: true }))

function file(name: string, ...lines: string[]): string {
  writeFileSync(path.join(folder, name), `${lines.join('\n')}\n`)
  return path.join(folder, name)
}

it('prints pairs and systems as JSON, across chunks, with a reason for what it cannot score', async () => {
  const rows = Array.from(
    { length: 600 },
    (_, at) => `${at},a,one two three four,one two three ${at < 150 ? 'four' : 'five'}`,
  )
  const pairs = file('pairs.csv', 'item,system,source,output', ...rows, '0,b,one two three four,')
  const { status, stdout, stderr } = await runCommand(['score', pairs, '--metrics', 'self-wer,grammar', '--json'], {
    LANGUAGETOOL_URL: '',
  })
  const result = JSON.parse(stdout)
  expect(status).toBe(0)
  expect(Object.keys(result.signatures)).toEqual(['self-wer', 'grammar'])
  expect(result.pairs[599]).toEqual({
    ...{ item: '599', system: 'a', source: 'one two three four', output: 'one two three five', flags: [] },
    scores: { 'self-wer': 25, grammar: null },
    notes: { grammar: expect.stringContaining('LANGUAGETOOL_URL') },
  })
  expect(result.systems).toMatchObject([
    { system: 'a', n: 600, scores: { 'self-wer': 18.75, grammar: null }, flags: { copy: 150 } },
    { system: 'b', n: 1, scores: { 'self-wer': 100 }, flags: { empty: 1 } },
  ])
  expect(stderr).toContain('an empty output')
})

it('scores line-aligned files into a table', async () => {
  const args = [file('t5.txt', 'Wir wühlen'), '--source', file('source.txt', 'Wir wählen'), '--metrics', 'rouge-1']
  expect((await runCommand(['score', ...args])).stdout).toMatch(/^t5 +1 +0\.5000$/m)
})

it('exits with 2 and prints no result when a late line is wrong', async () => {
  const pairs = file('bad.csv', 'source,output', ...Array<string>(600).fill('a,b'), ',b')
  expect(await runCommand(['score', pairs, '--json'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/bad\.csv, line 602: the source is empty/),
  })
})
