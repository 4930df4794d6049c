import { expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { previewStudy } from '../studies/preview-study'
import { createStudy } from '../studies/save-study'
import { addRaters } from './add-raters'
import { excludeRater } from './exclude-rater'
import { getProgress } from './get-progress'
import { getOwnProgress } from './recent-screens'
import { submitScreen } from './submit-screen'
import { expireLeases, rows, scoresOf, setUpProject, setUpStudy, sourceNumber } from './testing/set-up-study'

useTestDatabase()

const kinds = (screens) => screens.map(({ source }) => (source === null ? 'alone' : 'source'))

test('texts alone come first, spaced by source, in an order of the rater’s own that the seed fixes', async () => {
  const order = async (seed) => {
    const study = await setUpStudy(rows(12, 3), 'document', { seed })
    return [await (await study.rater('a')).rateAll(), await (await study.rater('b')).rateAll()]
  }
  const texts = (screens) => screens.map(({ outputs }) => outputs)
  const [a, b] = await order(1)
  expect(kinds(a)).toEqual([...Array(36).fill('alone'), ...Array(12).fill('source')])
  const sources = a.slice(0, 30).map(({ outputs }) => sourceNumber(outputs[0]))
  expect(sources.filter((source, index) => sources.slice(Math.max(0, index - 2), index).includes(source))).toEqual([])
  expect(texts(b)).not.toEqual(texts(a))
  expect(texts((await order(1))[0])).toEqual(texts(a))
  expect(texts((await order(2))[0])).not.toEqual(texts(a))
})

test('a source is held back while an abandoned lease could leave its text without a rater', async () => {
  const study = await setUpStudy(rows(1, 2), 'document', { ratersPerItem: 1 })
  const [leaver, stayer] = [await study.rater('leaver'), await study.rater('stayer')]
  await leaver.screen()
  expect(kinds(await stayer.rateAll())).toEqual(['alone'])
  expect((await stayer.next()).state).toBe('waiting')
  await expireLeases(study)
  expect(kinds(await stayer.rateAll())).toEqual(['alone', 'source'])
})

test('an output that copies its source, even loosely, comes after the source’s other texts', async () => {
  const data = rows(4, 3).map(([item, system, source, output], index) => [
    item,
    system,
    source,
    index % 3 ? output : source.toUpperCase(),
  ])
  const study = await setUpStudy(data, 'document', { ratersPerItem: 1 })
  const seen = await (await study.rater('a')).rateAll()
  expect(seen.slice(0, 12).map(({ outputs }) => outputs[0].slice(0, 6))).toEqual([
    ...Array(8).fill('Rewrit'),
    ...Array(4).fill('SOURCE'),
  ])
  expect((await study.counted()).map(({ ratings }) => ratings.length)).toEqual(Array(12).fill(3))
})

test('a source seen in another study, even on a skipped screen, stays seen, and the researcher is told', async () => {
  const first = await setUpStudy(rows(1, 2), 'sentence')
  const earlier = await first.rater('Ada')
  await submitScreen(earlier.token, { screenId: (await earlier.screen()).id, key: 'k', skipReason: 'No' })

  const { actor, projectId, datasetId } = first
  const draft = {
    projectId,
    studyId: (await createStudy(actor, { projectId, datasetId, protocol: 'document', design: { ratersPerItem: 1 } }))
      .id,
  }
  await addRaters(actor, { ...draft, names: ['ada'] })
  expect((await previewStudy(actor, draft)).warnings).toEqual([
    expect.stringContaining('2 screens need a rater who has not seen their source'),
  ])

  const second = await setUpStudy(first, 'document', { ratersPerItem: 1 })
  expect(kinds(await (await second.rater(' ada ')).rateAll())).toEqual(['source'])
  expect((await getProgress(actor, second.key)).shortfalls).toEqual([
    '2 screens need a rater who has not seen their source.',
  ])
})

test('an answer to a text alone that arrives after its source was seen is kept, but never counts', async () => {
  const study = await setUpStudy(rows(1, 1), 'document', { ratersPerItem: 1 })
  const rater = await study.rater('a')
  const alone = await rater.screen()
  await (await (await setUpStudy(study, 'sentence')).rater('a')).screen()
  await rater.answer(alone)
  expect(scoresOf(await study.counted({ includeExcluded: true }))).toEqual([])
  expect((await getProgress(study.actor, study.key)).surplus).toBe(1)
  expect(kinds(await (await study.rater('b')).rateAll())).toEqual(['alone'])
})

test('a text rated alone cannot be corrected, or shown again, once its source has been on screen', async () => {
  const study = await setUpStudy(rows(1, 2), 'document')
  const rater = await study.rater('a')
  const first = await rater.screen()
  await rater.answer(first, 1)
  const step = await rater.correct(first, 2)
  await rater.answer(step.screen, 2)
  expect((await getOwnProgress(rater.token)).recent).toEqual([])
  await expect(rater.correct(first, 5)).rejects.toMatchObject({ code: 'conflict' })
  expect(scoresOf(await study.counted())).toEqual([2, 2])
})

test('an exclusion that leaves only raters who saw the source is reported, and a new rater mends it', async () => {
  const study = await setUpStudy(rows(2, 1), 'document', { ratersPerItem: 1, quota: 2 })
  const [out, other] = [await study.rater('out'), await study.rater('other')]
  await out.rateAll()
  await other.screen()
  await excludeRater(study.actor, { ...out.key, reason: 'Careless' })
  expect((await getProgress(study.actor, study.key)).shortfalls).toEqual([
    '1 screen needs a rater who has not seen their source.',
    expect.stringContaining('cover about 2 of the 4 missing answers'),
  ])
  expect(kinds(await (await study.rater('reserve')).rateAll())).toEqual(['alone', 'alone'])
  await other.rateAll()
  expect((await getProgress(study.actor, study.key)).shortfalls).toEqual([])
})

test('two loose copies of one source need raters of their own, and the draft says so', async () => {
  const { actor, projectId, datasetId } = await setUpProject([
    ['1', 'a', 'The source.', 'The source.'],
    ['1', 'b', 'The source.', 'the source'],
  ])
  const { id: studyId } = await createStudy(actor, { projectId, datasetId, protocol: 'document' })
  expect((await previewStudy(actor, { projectId, studyId })).ratersNeeded).toBe(6)
})
