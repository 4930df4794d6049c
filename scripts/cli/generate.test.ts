import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll, expect, it, onTestFinished } from 'vitest'
import { answer, mockEndpoint } from '@/inference/chat/testing/mock-endpoint'
import { runCommand } from '../dev/testing/run-command'

const folder = mkdtempSync(path.join(os.tmpdir(), 'parapanel-generate-'))
afterAll(() => rmSync(folder, { recursive: true }))

function file(name: string, content: string): string {
  writeFileSync(path.join(folder, name), content)
  return path.join(folder, name)
}

const articles = file(
  'articles.csv',
  'id,text\na,One ship. Two ships. Three ships. Four ships. Five ships.\nb,No ship.\n',
)

it('cuts articles, and prints JSON that score reads', async () => {
  const { stdout, stderr } = await runCommand([
    'generate',
    articles,
    '--generator',
    'copy',
    '--sentences',
    '2',
    '--json',
  ])
  expect(JSON.parse(stdout).pairs).toEqual([
    { item: 'a#1', system: 'copy', source: 'One ship. Two ships.', output: 'One ship. Two ships.' },
    { item: 'a#2', system: 'copy', source: 'Three ships. Four ships.', output: 'Three ships. Four ships.' },
  ])
  expect(stderr).toContain('fewer than 2 sentences: 1')
  const scored = await runCommand(['score', file('pairs.json', stdout), '--metrics', 'self-wer', '--json'])
  expect(JSON.parse(scored.stdout).systems).toMatchObject([{ system: 'copy', n: 2, scores: { 'self-wer': 0 } }])
})

it('reports a failed text, keeps the others, and gives options only to the generators that have them', async () => {
  const server = await mockEndpoint(({ prompt }, response) =>
    answer(response, prompt.includes('No ship') ? '' : 'Boats.'),
  )
  onTestFinished(server.close)
  const args = ['generate', articles, '--generator', 'llm,copy', '--model', 'm', '--seed', '9', '--json']
  const { status, stdout } = await runCommand(args, { PARAPANEL_LLM_URL: server.url })
  expect(status).toBe(0)
  expect(JSON.parse(stdout)).toMatchObject({
    pairs: [
      { item: 'a', output: 'Boats.' },
      { item: 'a', system: 'copy' },
      { item: 'b', system: 'copy' },
    ],
    failures: [{ item: 'b', system: 'llm', note: 'The reply was empty.' }],
  })
  expect(server.seen[0].body).toMatchObject({ model: 'm', seed: 9 })
})

it.each([
  [[articles, '--generator', 'rewrite', '--option', 'beams=3'], 'no option "beams"'],
  [[articles, '--generator', 'rewrite', '--option', 'candidates=0'], 'Candidates: Use 1 or more.'],
  [[articles, '--generator', 'copy', '--sentences', '6'], 'no text has 6 sentences'],
  [[file('twice.csv', 'id,text\na,One.\na,Two.\n'), '--generator', 'copy'], 'line 3'],
])('exits with 2 and names the mistake in %j', async (args, message) => {
  expect(await runCommand(['generate', ...args])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  })
})

it.each(['--json', '--csv'])('passes references and extra columns on to score, with %s', async (format) => {
  const sources = file('referenced.csv', 'source,ref1,ref2,note\nThe ship left.,It sailed.,The ship left.,short\n')
  const { stdout } = await runCommand(['generate', sources, '--generator', 'copy', format])
  const scored = await runCommand(['score', file('generated', stdout), '--metrics', 'ter', '--json'])
  const [pair] = JSON.parse(scored.stdout).pairs
  expect(pair).toMatchObject({ references: ['It sailed.', 'The ship left.'], scores: { ter: 0 } })
  expect(Object.values(pair.columns)).toEqual(['short'])
})
