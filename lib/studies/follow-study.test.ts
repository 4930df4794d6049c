import { Readable } from 'node:stream'
import { expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { addRaters } from '../annotation/add-raters'
import { excludeRater } from '../annotation/exclude-rater'
import { listEarlierRaters } from '../annotation/list-earlier-raters'
import { claimScreen } from '../annotation/next-step'
import { rows, setUpProject, setUpStudy } from '../annotation/testing/set-up-study'
import { importFile } from '../corpora/import-file'
import { db } from '../db/client'
import { toCsv } from '../formats/write-csv'
import { loadStudy } from '../ratings/study/load-study'
import { followUpName } from './copy-name'
import { followStudy } from './follow-study'
import { poolRows } from './frozen-pool'
import { getStudy } from './get-study'
import { launchStudy } from './launch-study'
import { previewStudy } from './preview-study'
import { copyStudy, createStudy } from './save-study'

useTestDatabase()

const itemsOf = async ({ studyId }) =>
  (await db().unit.findMany({ where: { studyId, systems: { isEmpty: false } }, distinct: 'item' })).map(
    ({ item }) => item,
  )

async function launchAfter(actor, key, options = {}) {
  const next = { ...key, studyId: (await followStudy(actor, { ...key, ...options })).id }
  await launchStudy(actor, next)
  return next
}

test('a chain of studies shares no source, and its pools and reports say so', async () => {
  const recruitment = { completionCode: 'PILOT', participantParameter: 'worker' }
  const { actor, key: pilot } = await setUpStudy(rows(30, 2), 'blank', { sample: { size: 8 }, recruitment })
  const second = await launchAfter(actor, pilot)
  const main = await launchAfter(actor, second, { size: 10, raters: 'new' })
  const used = (await Promise.all([pilot, second, main].map(itemsOf))).flat()
  expect([used.length, new Set(used).size]).toEqual([26, 26])
  const pooled = (await Readable.from(poolRows(main.studyId)).toArray()).flat().map(([item]) => item)
  expect(new Set([...used, ...pooled]).size).toBe(30)
  expect(pooled).toHaveLength(8)

  const [first, , last] = await Promise.all([pilot, second, main].map((key) => getStudy(actor, key)))
  expect(last.design.recruitment).toMatchObject({ completionCode: '', participantParameter: 'worker' })
  expect((await loadStudy(main.studyId)).about.study.procedure.join(' ')).toMatch(
    new RegExp(
      `followed 2 earlier studies .* and ${first.fingerprint.slice(0, 12)}\\), whose sources and raters were left out`,
    ),
  )
  const rest = await launchAfter(actor, main)
  expect(await itemsOf(rest)).toHaveLength(4)
  await expect(launchAfter(actor, rest)).rejects.toThrow(/earlier studies have used every source/)
  expect(await itemsOf(await launchAfter(actor, pilot, { sources: 'any' }))).toEqual(await itemsOf(pilot))
})

test('earlier sources are known by their words, in another data set and under other ids', async () => {
  const { actor, projectId, key } = await setUpStudy(rows(4, 1), 'blank')
  const again = rows(6, 1).map(([item, system, source, output], at) => [
    `new-${item}`,
    system,
    at % 2 ? source.toUpperCase() : source,
    output,
  ])
  const file = Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output'], again))])
  const { id: datasetId } = await importFile(actor, { projectId, file: 'again.csv' }, file)
  const main = await setUpStudy({ actor, projectId, datasetId }, 'blank', { follows: { study: key.studyId } })
  expect((await itemsOf(main.key)).sort()).toEqual(['new-item-4', 'new-item-5'])
})

test('a plain copy still draws the same sources, and its preview says so', async () => {
  const { actor, key } = await setUpStudy(rows(20, 1), 'blank', { sample: { size: 5 } })
  const copy = { ...key, studyId: (await copyStudy(actor, key)).id }
  expect((await previewStudy(actor, copy)).repeats).toMatchObject({ id: key.studyId })
  await expect(followStudy(actor, copy)).rejects.toThrow(/Only a launched study/)
  await launchStudy(actor, copy)
  expect(await itemsOf(copy)).toEqual(await itemsOf(key))
})

test('a study of another project cannot be followed', async () => {
  const elsewhere = await setUpStudy(rows(2, 1), 'blank')
  const project = await setUpProject(rows(2, 1))
  const design = { follows: { study: elsewhere.key.studyId } }
  const { id } = await createStudy(project.actor, { ...project, protocol: 'blank', design })
  await expect(launchStudy(project.actor, { ...project, studyId: id })).rejects.toMatchObject({
    fields: [{ path: 'design.follows.study' }],
  })
})

test('raters are left out or admitted by what they did before', async () => {
  const known = { source: 'A known source.', output: 'Its text.', expect: [{ criterion: 'quality', min: 4, max: 5 }] }
  const design = { sample: { size: 4 }, ratersPerItem: 9, practice: [known], practiceToPass: 1 }
  const pilot = await setUpStudy(rows(20, 1), 'blank', design)
  const { actor } = pilot
  const [good, failed, excluded] = [
    await pilot.rater('Good'),
    await pilot.rater('Failed'),
    await pilot.rater('Excluded'),
  ]
  await pilot.rater('Absent')
  await good.rateAll(5)
  await failed.rateAll(1)
  await excluded.rateAll(5)
  await excludeRater(actor, { ...excluded.key, reason: 'Too fast.' })

  async function admitted(key) {
    const names = []
    for (const name of ['Good', 'Failed', 'Excluded', 'Absent', 'Stranger'])
      await addRaters(actor, { ...key, names: [name.toLowerCase()] }).then(
        () => names.push(name),
        (error) => expect(error.message).toMatch(new RegExp(`^${name.toLowerCase()} .* Nobody was added`)),
      )
    expect(await db().participation.count({ where: { studyId: key.studyId } })).toBe(names.length)
    return names
  }
  const onlyPassed = await launchAfter(actor, pilot.key, { raters: 'passed' })
  expect(await admitted(onlyPassed)).toEqual(['Good'])
  expect(await admitted(await launchAfter(actor, onlyPassed, { raters: 'new' }))).toEqual(['Absent', 'Stranger'])
  expect((await listEarlierRaters(actor, onlyPassed)).items.map(({ label, passed }) => [label, passed])).toEqual([
    ['Good', true],
    ['Failed', false],
    ['Excluded', false],
  ])

  // A link that was made in good time does not help someone who has joined the pilot since.
  const main = await setUpStudy(pilot, 'blank', { follows: { study: pilot.key.studyId, raters: 'new' } })
  const { items } = await addRaters(actor, { ...main.key, names: ['Late', 'Fresh'] })
  await (await pilot.rater('Late')).screen()
  const steps = await Promise.all(items.map(({ link }) => claimScreen(link.split('/').at(-1))))
  expect(steps).toMatchObject([{ ending: 'not-eligible' }, { state: 'welcome' }])
})

test('failing a third of the checks is not passing', async () => {
  const checks = [1, 2].map((n) => ({
    source: `Check ${n}.`,
    output: 'Bad.',
    expect: [{ criterion: 'quality', min: 1, max: 2 }],
  }))
  const pilot = await setUpStudy(rows(12, 1), 'blank', {
    sample: { size: 6 },
    checkEvery: 2,
    checks,
    automaticChecks: false,
  })
  await (await pilot.rater('Careful')).rateAll(1)
  await (await pilot.rater('Careless')).rateAll(5)
  const { items } = await listEarlierRaters(pilot.actor, await launchAfter(pilot.actor, pilot.key))
  expect(items.map(({ passed }) => passed)).toEqual([true, false])
})

test('follow-ups are numbered', () => {
  expect(['Pilot', 'Pilot (follow-up)', 'Pilot (follow-up 2)'].map(followUpName)).toEqual([
    'Pilot (follow-up)',
    'Pilot (follow-up 2)',
    'Pilot (follow-up 3)',
  ])
})
