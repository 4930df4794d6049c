import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll, describe, expect, it } from 'vitest'
import { lacks } from '../dev/testing/needs'
import { runCommand } from '../dev/testing/run-command'

const folder = mkdtempSync(path.join(os.tmpdir(), 'mine-'))
afterAll(() => rmSync(folder, { recursive: true }))

const corpus = path.join(folder, 'corpus.jsonl')
const records = [
  '{"id": "a", "text": "The old bridge over the river was closed on Monday. The bakery sold forty loaves before noon."}',
  '{"id": "cut off", "text": "The old',
  `{'id': 'b', 'text': 'On Monday, the old bridge over the river was shut. The bakery sold fifty loaves before noon.'}`,
]
writeFileSync(corpus, records.join('\n'))

it('names the filter that removes every article', async () => {
  expect(await runCommand(['mine', corpus])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/length filter/),
  })
})

describe.skipIf(await lacks('hub'))('with a real model', () => {
  it('goes past a broken record, cuts by a score, and prints what score reads', async () => {
    const model = ['--embedding-model', 'sentence-transformers/all-MiniLM-L6-v2', '--embeddings', folder]
    const cut = ['--threshold', '0.85', '--keep', 'fcs-fuzzy=1..', '--model', 'fcs-fuzzy=none']
    const { stdout, stderr } = await runCommand(['mine', corpus, '--no-filter', '--json', ...model, ...cut])
    const { pairs, funnel, broken } = JSON.parse(stdout)
    expect(stderr).toContain('corpus.jsonl, line 2')
    expect(broken).toMatchObject({ count: 1, records: [{ line: 2 }] })
    expect(funnel.at(-1)).toMatchObject({ stage: 'cut', removed: 1, left: 1 })
    expect(pairs).toMatchObject([{ source: expect.stringContaining('bridge'), sourceArticle: 'a', outputArticle: 'b' }])

    writeFileSync(path.join(folder, 'mined.json'), stdout)
    const scored = await runCommand(['score', path.join(folder, 'mined.json'), '--json'])
    expect(JSON.parse(scored.stdout).systems).toMatchObject([{ system: 'mined', n: 1 }])
  })
})
