import { randomUUID } from 'node:crypto'
import { Readable } from 'node:stream'
import { afterAll, expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { getProgress } from '../../annotation/get-progress'
import { stopWaiting } from '../../annotation/next-step'
import { submitScreen } from '../../annotation/submit-screen'
import { rows, setUpProject, setUpStudy, sourceNumber } from '../../annotation/testing/set-up-study'
import { deleteDataset } from '../../corpora/change-dataset'
import { importFile } from '../../corpora/import-file'
import { newWorkspace } from '../../corpora/testing/workspace'
import { db } from '../../db/client'
import { toCsv } from '../../formats/write-csv'
import { withPool } from '../../ratings/study/load-pool'
import { loadStudy } from '../../ratings/study/load-study'
import { getResults } from '../get-results'
import { stopAnalysts } from '../process/ask'
import { advanceDueRounds, advanceRound } from './advance-rounds'
import { openNextRound } from './open-next-round'

useTestDatabase()
afterAll(stopAnalysts)

const plain = { practice: [], practiceToPass: 0, checkEvery: null, repeatEvery: null, quota: null }
const variantOf = (output) => Number(/ v(\d)/.exec(output)[1])

/** Rates all that there is, each system about as well as `qualities` says. */
async function rateAll(rater, qualities) {
  const seen = []
  let step = await rater.next()
  while (step.state === 'screen') {
    const { id, outputs } = step.screen
    seen.push(step.screen)
    const answers = outputs.map((output) => ({
      quality: qualities[variantOf(output)] + Number(seededRandom(output)() < 0.5),
    }))
    step = (await submitScreen(rater.token, { screenId: id, key: randomUUID(), answers })).next
  }
  return { seen, state: step.state }
}

test('raters wait between rounds, a settled system leaves, and the last round ends the study', async () => {
  const design = { ...plain, ratersPerItem: 1, layout: 'side-by-side', rounds: { count: 2, criterion: 'quality' } }
  const study = await setUpStudy(rows(24, 3), 'blank', design)
  const rater = await study.rater('ann')
  await advanceDueRounds()
  const first = await rateAll(rater, [4, 4, 1])
  expect([first.seen.length, first.state]).toEqual([12, 'waiting'])

  await Promise.all([advanceDueRounds(), advanceDueRounds()])
  // A process that found the first round due, and was slow to act, must not end the second.
  await advanceRound(study.key.studyId, 1)
  const dropped = [{ system: 'secret-system-2', after: 1 }]
  expect(await getProgress(study.actor, study.key)).toMatchObject({
    rounds: { open: 2, finished: 1, dropped },
    parts: [{ seats: 24, filled: 12 }],
  })
  const second = await rateAll(rater, [4, 4, 1])
  expect([second.seen.length, second.state]).toEqual([12, 'done'])
  expect(new Set(second.seen.flatMap(({ outputs }) => outputs.map(variantOf)))).toEqual(new Set([0, 1]))
  await advanceDueRounds()
  expect((await getResults(study.actor, { ...study.key, resamples: 0 })).rounds).toMatchObject({ finished: 2, dropped })
  expect(await db().auditEntry.count({ where: { projectId: study.projectId, action: 'study.round' } })).toBe(2)
})

test('a study stops when the answer is in, and goes on only if a researcher says so', async () => {
  const study = await setUpStudy(rows(36, 2), 'blank', {
    ...plain,
    ratersPerItem: 1,
    rounds: { count: 3, criterion: 'quality' },
  })
  const [rater, impatient] = [await study.rater('ann'), await study.rater('bob')]
  await rateAll(rater, [4, 1])
  expect((await stopWaiting(impatient.token)).state).not.toBe('waiting')
  await advanceDueRounds()
  expect((await rater.next()).state).toBe('done')
  expect((await getProgress(study.actor, study.key)).rounds).toMatchObject({ open: 1, stopped: true })

  await openNextRound(study.actor, { ...study.key, after: 1 })
  await expect(openNextRound(study.actor, { ...study.key, after: 1 })).rejects.toThrow('Round 2 is the open one')
  expect((await rateAll(rater, [4, 1])).seen).toHaveLength(24)
})

test('rounds that the sample cannot fill are refused before the launch', async () => {
  const project = await setUpProject(rows(12, 2))
  const launch = (rounds) => setUpStudy(project, 'blank', { rounds: { criterion: 'quality', ...rounds } })
  await expect(launch({ count: 4 })).rejects.toThrow('4 rounds need 20 sources')
  await expect(launch({ count: 2, comparisons: [['x', 'secret-system-0']] })).rejects.toThrow('“x”')
  await expect(launch({ count: 2, criterion: 'other' })).rejects.toThrow('scales, comparisons or error spans')
})

test('a lean design gives most sources one rater, who gets their systems one after the other', async () => {
  const study = await setUpStudy(rows(20, 2), 'blank', { ...plain, ratersPerItem: 3, lean: {}, layout: 'single' })
  const seen = []
  for (const name of ['ann', 'bob', 'cem', 'dan']) seen.push((await rateAll(await study.rater(name), [2, 2])).seen)
  expect(seen.map((screens) => screens.length)).toEqual([40, 6, 6, 0])
  const sources = seen[0].map(({ source }) => sourceNumber(source))
  expect(sources.filter((_, at) => at % 2 === 0)).toEqual(sources.filter((_, at) => at % 2 === 1))
})

test('a sample by a column records its chances, and the pool’s scores outlive the data set', async () => {
  const { actor, projectId } = await newWorkspace()
  const table = rows(45, 2).map((row, at) => [...row, at < 20 ? 'rare' : at < 80 ? 'common' : 'other', at])
  const file = Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output', 'domain', 'mine'], table))])
  const { id: datasetId } = await importFile(actor, { projectId, file: 'pairs.csv', scores: ['mine'] }, file)
  const sample = { size: 10, stratifyBy: 'domain', where: [{ column: 'domain', values: ['rare', 'common'] }] }
  const study = await setUpStudy({ actor, projectId, datasetId }, 'blank', {
    ...plain,
    ratersPerItem: 1,
    sample,
    assist: ['mine'],
  })
  await rateAll(await study.rater('ann'), [2, 3])
  await db().study.update({ where: { id: study.key.studyId }, data: { status: 'closed' } })
  await deleteDataset(actor, { projectId, datasetId })

  const { about, units, metrics, pool } = await withPool(await loadStudy(study.key.studyId), study.key.studyId, [])
  expect(about.study).toMatchObject({ sampling: 'weighted', assist: ['mine'] })
  expect(new Set(units.map(({ columns, chance }) => `${columns.domain} ${chance}`))).toEqual(
    new Set(['rare 0.5', `common ${5 / 30}`]),
  )
  const scores = [...metrics[0].values, ...pool.metrics[0].values].sort((a, b) => a - b)
  expect([units.length, scores]).toEqual([20, Array.from({ length: 80 }, (_, at) => at)])

  await db().$executeRaw`UPDATE "Unit" SET chance = NULL WHERE "studyId" = ${study.key.studyId}`
  await db()
    .$executeRaw`UPDATE "Study" SET plan = NULL, design = jsonb_set(design, '{sample,stratify}', '{"metric":"mine"}') WHERE id = ${study.key.studyId}`
  expect((await loadStudy(study.key.studyId)).about.study.sampling).toBe('unknown')
})
