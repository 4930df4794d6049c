import fs from 'node:fs'
import path from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { unzipSync } from 'fflate'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { scratchDatabase, scratchFolder } from '@/scripts/dev/testing/scratch-database'
import { adjudicatorOf, rateWith } from '../adjudication/testing/set-up-disputes'
import { rows, setUpStudy, sourceNumber } from '../annotation/testing/set-up-study'
import { restoreBackup } from '../db/backup/restore-backup'
import { writeBackup } from '../db/backup/write-backup'
import { databaseUrl, disconnect } from '../db/client'
import { readBundle } from '../ratings/bundle/read-bundle'
import { exportGoldLabels } from './export-gold-labels'
import { exportResults } from './export-results'
import { getResults } from './get-results'
import { stopAnalysts } from './process/ask'

useTestDatabase()
afterAll(stopAnalysts)

const ask = (name, settings) => ({ name, label: name, question: `${name}?`, ...settings })
const criteria = [
  ask('quality', { min: 0, max: 100, labels: { 0: 'Bad', 100: 'Good' } }),
  ask('same', { kind: 'category', choices: [{ label: 'Yes' }, { label: 'No' }] }),
  ask('errors', { kind: 'spans' }),
  ask('mended', { kind: 'text', correction: true }),
  ask('remark', { kind: 'text' }),
  ask('better', { kind: 'comparison' }),
]
const mark = { side: 'output', start: 0, end: 7, severity: 'major' }

/** All three raters agree on source 0. On the others, the third dissents on everything. */
function answers({ criteria: asked, outputs }, rater) {
  const dissents = rater === 2 && sourceNumber(outputs[0]) !== '0'
  return outputs.map((output) => {
    if (asked[0] === 'better') return { better: output.includes('v0') === dissents ? 2 : 1 }
    if (dissents) return { quality: 10, same: ['No'], errors: [mark], mended: 'Quite different.', remark: 'Bad.' }
    return { quality: 90, same: ['Yes'], errors: [], mended: output, remark: 'Fine.' }
  })
}

let study, expert, before
const options = { resamples: 50 }
const exported = async (file) => (await exportResults(study.actor, { ...study.key, ...options, file })).body
const everything = async () => ({
  results: await getResults(study.actor, { ...study.key, ...options }),
  ratings: await text(await exported('ratings.csv')),
})
async function table(name) {
  const { body } = await exportGoldLabels(study.actor, { ...study.key, table: name, format: 'jsonl' })
  return (await text(body))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}

// The expert sides with the dissenter on all of source 1, and leaves source 2 open.
beforeAll(async () => {
  study = await setUpStudy(rows(3, 2), 'blank', { criteria })
  await rateWith(study, ['Zelda Quill', 'Yorick Vane', 'Xenia Wold'], answers)
  before = await everything()
  expert = await adjudicatorOf(study, 'Una Thorne')
  for (const { id } of (await expert.queue()).items) {
    const dispute = await expert.open(id)
    if (sourceNumber(dispute.screen.source) !== '1') continue
    await expert.decide(dispute, dispute.answers[0].answer, 'At first sight.')
    await expert.decide(await expert.open(id), dispute.answers[1].answer, '=Xenia is right.')
  }
}, 120_000)

test('no result and no rating changes, and the methods say what was done', async () => {
  const { results, ratings } = await everything()
  const { adjudication, ...rest } = results.about.study
  expect({ results: { ...results, about: { ...results.about, study: rest } }, ratings }).toEqual(before)
  expect(adjudication).toMatchObject({ labels: 27, agreed: 9, adjudicated: 9, open: 9, experts: 1, researchers: 0 })
  expect(await text(await exported('methods.txt'))).toContain('1 invited expert adjudicated 9 of the 27 gold labels')
})

test('each label says how it came about, and belongs to the right system', async () => {
  const labels = await table('gold-labels')
  const of = (item, system = 0) =>
    labels.filter((row) => row.item === `item-${item}` && row.system === `secret-system-${system}`)
  const finals = (some) => Object.fromEntries(some.map(({ criterion, label }) => [criterion, label]))
  expect(finals(of(0))).toEqual({ quality: 90, same: 'Yes', errors: '[]', mended: of(0)[0].output, better: 1 })
  expect(finals(of(1))).toEqual({
    quality: 10,
    same: 'No',
    errors: JSON.stringify([mark]),
    mended: 'Quite different.',
    better: 2,
  })
  expect(finals(of(1, 1)).better).toBe(1)
  const five = (row) => Array(5).fill(row)
  expect(of(0)).toMatchObject(five({ status: 'agreed', disputed: false, raters_with_label: 3, reason: null }))
  expect(of(1)).toMatchObject(
    five({
      status: 'adjudicated',
      raters: 3,
      raters_with_label: 1,
      reason: '=R3 is right.',
      adjudicator: 'A1',
      revision: 2,
    }),
  )
  expect(of(2)).toMatchObject(five({ status: 'open', disputed: true, label: null }))

  const decisions = (await table('decisions')).filter(
    (row) => row.criterion === 'same' && row.system === 'secret-system-0',
  )
  expect(decisions).toMatchObject([
    { label: 'Yes', revision: 1, in_force: false },
    { label: 'No', revision: 2, in_force: true },
  ])
})

test('the bundle holds both tables, names nobody, and still reads as the original ratings', async () => {
  const bytes = await buffer(await exported('bundle.zip'))
  const files = Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([name, file]) => [name, Buffer.from(file).toString()]),
  )
  for (const name of ['gold-labels', 'decisions']) {
    const { body } = await exportGoldLabels(study.actor, { ...study.key, table: name })
    expect(files[`${name}.csv`]).toBe((await buffer(body)).toString())
    expect(files['README.md']).toContain(`${name}.csv`)
  }
  expect(Object.values(files).join()).not.toMatch(/Xenia|Thorne|,=R3/)
  const { evaluation } = await readBundle(() => ({ name: 'bundle.zip', stream: [bytes] }))
  expect(evaluation.ratings.score.length).toBe(3 * 6 * 6)
  expect(evaluation.about.study.adjudication.adjudicated).toBe(9)
})

test('a restored backup has the same labels, and the expert’s link and addresses go on working', async () => {
  const [decisions, queue] = [await table('decisions'), await expert.queue()]
  const folder = scratchFolder()
  const restored = await scratchDatabase()
  onTestFinished(async () => {
    await disconnect()
    vi.unstubAllEnvs()
    await restored.drop()
    fs.rmSync(folder, { recursive: true })
  })
  await writeBackup(databaseUrl(), path.join(folder, 'backup.gz'))
  await restoreBackup(restored.url, path.join(folder, 'backup.gz'))
  await disconnect()
  vi.stubEnv('DATABASE_URL', restored.url)
  expect(databaseUrl()).toBe(restored.url)
  expect([await table('decisions'), await expert.queue()]).toEqual([decisions, queue])
})
