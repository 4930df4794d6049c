import { Readable } from 'node:stream'
import { expect, test, vi } from 'vitest'
import { groupBy } from '@/core/group-by'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { importFile } from '../corpora/import-file'
import { db, Prisma } from '../db/client'
import { toCsv } from '../formats/write-csv'
import { cleanUpDeadOperations } from '../operations/operation'
import { withPool } from '../ratings/study/load-pool'
import { loadStudy } from '../ratings/study/load-study'
import { studyVersion } from '../ratings/study/study-version'
import { countSeats } from '../studies/count-seats'
import { getStudy } from '../studies/get-study'
import { openStudy } from '../studies/open-study'
import { previewExtension } from '../studies/preview-extension'
import { previewStudy } from '../studies/preview-study'
import * as store from '../studies/store-screens'
import { extendStudy } from './extend-study'
import { getProgress } from './get-progress'
import { rows, setUpProject, setUpStudy, sourceNumber } from './testing/set-up-study'

useTestDatabase()

const extend = ({ actor, key }, sources, more = {}) => extendStudy(actor, { ...key, sources, ...more })
const textsOf = async (study) =>
  (await study.counted())
    .map(({ item, output, systems, chance, columns }) => JSON.stringify([item, output, systems, chance, columns]))
    .sort()
const realScreens = ({ key: { studyId } }) => db().screen.findMany({ where: { studyId, purpose: 'real' } })

async function score({ datasetId }, valueOf) {
  const scorer = await db().scorer.create({
    data: { metric: 'cosine', signature: datasetId, datasets: { create: { datasetId, metric: 'cosine' } } },
  })
  const outputs = await db().output.findMany({ where: { source: { datasetId } }, include: { source: true } })
  await db().score.createMany({
    data: outputs.map(({ pairId, source }) => ({
      pairId,
      scorerId: scorer.id,
      value: valueOf(Number(source.item.slice(5))),
    })),
  })
  return scorer
}

test.each([
  ['at random', {}],
  ['in strata', { stratifyBy: 'genre' }],
])('a sample drawn %s grows into the one that a larger launch gives, chances included', async (_, sample) => {
  const data = rows(30, 1).map((row, at) => [...row, at < 6 ? 'rare' : 'common'])
  const project = await setUpProject(data, ['genre'])
  const [study, larger] = [
    await setUpStudy(project, 'blank', { sample: { ...sample, size: 6 } }),
    await setUpStudy(project, 'blank', { sample: { ...sample, size: 17 } }),
  ]
  const whole = await setUpStudy(project, 'blank', { sample })
  // Neither what the data set gains nor a new name changes what the sample stands for.
  const file = Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output'], rows(40, 3)))])
  await importFile(project.actor, { ...project, file: 'more.csv' }, file)
  await db().system.updateMany({
    where: { datasetId: project.datasetId, name: 'secret-system-0' },
    data: { name: 'renamed' },
  })

  const rater = await study.rater('Ada')
  await rater.rateAll()
  const first = await textsOf(study)
  await extend(study, 6)
  await extend(study, 5)
  // Until the new sources have ratings, the old ones keep their weights.
  expect(await textsOf(study)).toEqual(expect.arrayContaining(first))
  await rater.rateAll()
  expect(await textsOf(study)).toEqual(await textsOf(larger))
  const positions = (await realScreens(study)).map(({ position }) => position)
  expect(new Set(positions).size).toBe(17)
  await expect(extend(study, 14)).rejects.toThrow('13 more sources can be drawn.')
  await extend(study, 13)
  await rater.rateAll()
  expect(await textsOf(study)).toEqual(await textsOf(whole))
  await expect(extend(study, 1)).rejects.toThrow(/holds every source/)
})

test('a team that had finished can finish again, and nobody rates a text alone after its source', async () => {
  const study = await setUpStudy(rows(90, 2), 'document', { sample: { size: 3 }, ratersPerItem: 2, checkEvery: 2 })
  const { actor, key } = study
  const raters = [await study.rater('Ada'), await study.rater('Ben')]
  const seen = [await raters[0].rateAll(), await raters[1].rateAll()]
  const [before, version] = [await getStudy(actor, key), await studyVersion(await openStudy(actor, key, 'viewer'))]
  const preview = await previewExtension(actor, { ...key, sources: 4 })
  expect(preview).toMatchObject({ present: 3, most: 87, screens: 12, answers: 24, warnings: [] })
  await db().study.update({ where: { id: key.studyId }, data: { places: 3 } })

  const extension = await extend(study, 4, { from: 3, reason: 'Ada asked for more.' })
  expect(extension).toMatchObject({ sources: 4, answers: 24, places: 4, reason: 'R1 asked for more.' })
  expect(extension.before).toEqual({ sources: 3, ratings: 36, done: 18, planned: 18 })
  await expect(extend(study, 4, { from: 3 })).rejects.toThrow(/holds 7 sources by now/)
  expect(await getStudy(actor, key)).toEqual({ ...before, extensions: [extension] })
  const extended = await openStudy(actor, key, 'viewer')
  expect(extended.places).toBe(7)
  expect(await studyVersion(extended)).not.toBe(version)

  for (const [at, rater] of raters.entries()) {
    const known = new Set()
    const all = [...seen[at], ...(await rater.rateAll())]
    for (const { source, outputs } of all) {
      if (source !== null) known.add(sourceNumber(source))
      else if (outputs[0].startsWith('Rewrite #')) expect(known).not.toContain(sourceNumber(outputs[0]))
    }
  }
  expect(await countSeats(key.studyId)).toEqual({ seats: 42, filledSeats: 42 })
  const { about, units } = await loadStudy(key.studyId)
  expect(about.study).toMatchObject({ sources: 7, fingerprint: before.fingerprint, extensions: [extension] })
  expect(about.study.procedure.join(' ')).toMatch(/after 36 ratings .* extended from 3 to 7 sources \(reason: R1 asked/)
  expect([1, 2].map((round) => units.filter((unit) => unit.round === round).length)).toEqual([6, 8])
})

test('a new output that copies an old source is known to give it away, and sources of checks come with a warning', async () => {
  const data = rows(2, 1)
  const crossed = data.map(([item, system, source], at) => [item, system, source, data[1 - at][2]])
  const study = await setUpStudy(crossed, 'document', { sample: { size: 1 }, checkEvery: null })
  await extend(study, 1)
  const added = (await realScreens(study)).filter(({ round }) => round === 2)
  expect(added.map(({ phase }) => phase).sort()).toEqual(['sourceAlone', 'withSource'])

  const { actor, key } = await setUpStudy(rows(8, 2), 'document', { sample: { size: 2 }, checkEvery: 5 })
  expect((await previewExtension(actor, key)).warnings).toEqual([expect.stringMatching(/already shown \d of these/)])
})

test('a lean design keeps its share, and comparisons stay balanced, even one source at a time', async () => {
  const design = { sample: { size: 1 }, lean: { share: 0.25 }, comparisons: { screensPerSource: 1 }, checkEvery: null }
  const study = await setUpStudy(rows(12, 4), 'preference', design)
  for (let added = 0; added < 11; added++) await extend(study, 1)
  const screens = await realScreens(study)
  expect(screens.map(({ seats }) => seats).sort()).toEqual([...Array(9).fill(1), 3, 3, 3])
  const systemOf = new Map((await study.counted()).map(({ id, systems }) => [id, systems[0]]))
  const pairs = screens.map(({ unitIds }) => unitIds.map((id) => systemOf.get(id)))
  const sizes = (keyOf) => [...groupBy(pairs, keyOf).values()].map(({ length }) => length)
  expect(sizes((pair) => pair.toSorted().join())).toEqual(Array(6).fill(2))
  for (const timesFirst of sizes(([first]) => first)) expect(Math.abs(timesFirst - 3)).toBeLessThanOrEqual(1)
})

test.each([[['cosine']], [undefined]])('with assist %j, each output is in the pool once', async (assist) => {
  const project = await setUpProject(rows(10, 1))
  const { id: scorerId } = await score(project, (item) => item)
  const study = await setUpStudy(project, 'blank', { sample: { size: 2 }, assist })
  await db().score.updateMany({ where: { scorerId }, data: { value: { increment: 100 } } })
  await extend(study, 4)
  const rater = await study.rater('Ada')
  for (let done = 0; done < 3; done++) await rater.answer(await rater.screen())
  const { metrics, pool } = await withPool(await loadStudy(study.key.studyId), study.key.studyId, ['cosine'])
  const values = [...metrics[0].values, ...pool.metrics[0].values].sort((a, b) => a - b)
  // Scores that were named before the launch stay as they were then.
  expect(values).toEqual(Array.from({ length: 10 }, (_, item) => item + (assist ? 0 : 100)))
})

test('nothing shows before the last step, and nothing stays after a failure or a death', async () => {
  const study = await setUpStudy(rows(9, 2), 'document', { sample: { size: 2 }, ratersPerItem: 1, checkEvery: null })
  const { actor, key } = study
  const rater = await study.rater('Ada')
  await rater.rateAll()
  const visible = async () => [
    await rater.next(),
    await study.counted(),
    await getProgress(actor, key),
    await previewStudy(actor, key),
    await countSeats(key.studyId),
  ]
  const where = { studyId: key.studyId }
  const stored = async () => [
    await db().unit.count({ where }),
    await db().screen.count({ where }),
    await db().seat.count({ where }),
  ]
  const [shown, rowsBefore] = [await visible(), await stored()]

  const { storeScreens } = store
  let meanwhile
  vi.spyOn(store, 'storeScreens').mockImplementationOnce(async (...input) => {
    await storeScreens(...input)
    meanwhile = await visible()
    throw new Error('The disk is full.')
  })
  await expect(extend(study, 5)).rejects.toThrow('The disk is full.')
  expect([meanwhile, await stored()]).toEqual([shown, rowsBefore])

  // A process that died leaves its rows, and an operation that nobody renews.
  vi.spyOn(store, 'storeScreens').mockImplementationOnce(async (...input) => {
    await storeScreens(...input)
    await db().operation.updateMany({
      where: { targetId: key.studyId },
      data: { holder: 'dead', leasedUntil: new Date(0) },
    })
  })
  await expect(extend(study, 5)).rejects.toThrow(/was stopped/)
  expect(await stored()).not.toEqual(rowsBefore)
  await cleanUpDeadOperations()
  expect([await visible(), await stored()]).toEqual([shown, rowsBefore])

  await Promise.all([extend(study, 3), extend(study, 4)])
  expect(new Set(await textsOf(study)).size).toBe(18)
  expect(await rater.rateAll()).toHaveLength(21)
})

test('a study that cannot be extended says why, and loses nothing', async () => {
  const project = await setUpProject(rows(20, 2))
  const inRounds = await setUpStudy(project, 'blank', {
    sample: { size: 10 },
    rounds: { count: 2, criterion: 'quality' },
  })
  await expect(extend(inRounds, 2)).rejects.toThrow(/in rounds cannot be extended/)
  expect(await realScreens(inRounds)).toHaveLength(20)

  const pilot = await setUpStudy(project, 'blank', { sample: { size: 8 } })
  const main = await setUpStudy(project, 'blank', {
    name: 'Main',
    sample: { size: 8 },
    follows: { study: pilot.key.studyId },
  })
  await expect(extend(pilot, 2)).rejects.toThrow(/“Main” comes after this study/)
  expect(await previewExtension(main.actor, main.key)).toMatchObject({ most: 4 })
  await db().system.deleteMany({ where: { datasetId: project.datasetId, name: 'secret-system-1' } })
  await expect(extend(main, 2)).rejects.toThrow(/has lost outputs/)
  await db().dataset.delete({ where: { id: project.datasetId } })
  expect(await previewExtension(main.actor, main.key)).toEqual({ refusal: expect.stringMatching(/has been deleted/) })
})

test('a study of release 1, which kept no pool, draws on its data set', async () => {
  const project = await setUpProject(rows(10, 2))
  await score(project, (item) => item)
  const [plain, stratified] = [
    await setUpStudy(project, 'blank', { sample: { size: 3 } }),
    await setUpStudy(project, 'blank', { sample: { size: 3, stratify: { metric: 'cosine', bins: 2 } } }),
  ]
  await db().study.updateMany({ where: { projectId: project.projectId }, data: { plan: Prisma.DbNull } })
  await db().poolChunk.deleteMany({ where: { study: { projectId: project.projectId } } })
  await extend(plain, 4)
  expect(await textsOf(plain)).toEqual(await textsOf(await setUpStudy(project, 'blank', { sample: { size: 7 } })))
  await expect(extend(stratified, 1)).rejects.toThrow(/could not be weighted/)
})
