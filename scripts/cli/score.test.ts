import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll, expect, it, onTestFinished } from 'vitest'
import { answer, mockEndpoint } from '@/inference/chat/testing/mock-endpoint'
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

it('scores a column per system against its references unasked, keeps extra columns, and says how it read', async () => {
  const rows = ['The shop shut at noon.,It closed at noon.,The shop shut.,It closed at noon.,news']
  const pairs = file('wide.csv', 'original,t5,bart,ref_1,topic', ...rows)
  const { stdout, stderr } = await runCommand(['score', pairs, '--systems', 't5,bart', '--json'])
  const result = JSON.parse(stdout)
  expect(result.signatures.bleu).toContain('nrefs:1')
  expect(result.pairs).toMatchObject([
    { system: 't5', references: ['It closed at noon.'], columns: { topic: 'news' }, scores: { bleu: 100, ter: 0 } },
    { system: 'bart', scores: { ter: 100 } },
  ])
  expect(stderr).toMatch(/"original".*references are in "ref_1".*"topic".*2 pairs of 1 item and 2 systems/)
})

it('gives the judge a source’s other outputs, and reports its liking for a position', async () => {
  const server = await mockEndpoint(({ prompt }, response) =>
    answer(response, /<text B>\nbest/.test(prompt) ? 'B' : 'A'),
  )
  onTestFinished(server.close)
  const pairs = file('rivals.csv', 'system,source,output', 'a,One,best', 'a,Two,alone', 'b,One,fair', 'c,One,poor')
  const options = ['kind=comparison', 'question=Which is better?'].flatMap((text) => ['--option', `llm-judge.${text}`])
  const { stdout, stderr } = await runCommand(['score', pairs, '--metrics', 'llm-judge', ...options, '--json'], {
    PARAPANEL_LLM_URL: server.url,
    PARAPANEL_LLM_MODEL: 'm',
  })
  const result = JSON.parse(stdout)
  expect(result.pairs.map(({ scores }) => scores['llm-judge'])).toEqual([1, null, 0.25, 0.25])
  expect(result.positionBias).toEqual({ firstChosen: 4 / 6, reversed: 1 / 3 })
  expect(stderr).toContain('shown first in 67%')
})

it('exports the table of systems, with the Source row and tests against a baseline', async () => {
  const rows = Array.from({ length: 12 }, (_, at) => `a b c ${at},a b d ${at},x y z ${at},a b d ${at}`)
  const args = ['score', file('wide.csv', 'source,good,poor,reference', ...rows), '--systems', 'good,poor']
  const target = path.join(folder, 'table')
  const exported = (...flags) => runCommand([...args, '--metrics', 'ter,self-wer', '--export', target, ...flags])
  expect(await exported('--baseline', 'por')).toMatchObject({ status: 2, stdout: '' })
  expect((await exported('--baseline', 'poor', '--table-rows', 'Source,poor,good')).status).toBe(0)
  const text = readFileSync(path.join(target, 'scores.tex'), 'utf8')
  expect(text).toContain('Source & 25.00 & ')
  expect(text).toContain('poor & 75.00 & \\textbf{75.00} \\\\\ngood & \\textbf{0.00}\\textsuperscript{*} & 25.00')
  expect(readFileSync(path.join(target, 'baseline.csv'), 'utf8')).toContain('good,12,-75,-75,-75,')
})
