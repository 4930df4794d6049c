import { Readable } from 'node:stream'
import { afterEach, expect, test, vi } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { getProgress } from '../annotation/get-progress'
import { rows, setUpProject, setUpStudy } from '../annotation/testing/set-up-study'
import { deleteDataset, deleteSystem } from '../corpora/change-dataset'
import { getDataset } from '../corpora/get-dataset'
import { importFile } from '../corpora/import-file'
import { listDatasets } from '../corpora/list-datasets'
import { listPairs } from '../corpora/list-pairs'
import { listSources } from '../corpora/list-sources'
import * as client from '../db/client'
import { toCsv } from '../formats/write-csv'
import { deleteProject } from '../projects/delete-project'
import { getProject } from '../projects/get-project'
import { listOperations } from '../projects/list-operations'
import { countSeats } from '../studies/count-seats'
import { launchStudy } from '../studies/launch-study'
import { listStudies } from '../studies/list-studies'
import { previewStudy } from '../studies/preview-study'
import { createStudy } from '../studies/save-study'
import { cleanUpDeadOperations } from './operation'

useTestDatabase()
afterEach(() => vi.restoreAllMocks())

const { db, transaction } = client
const tables = ['dataset', 'system', 'source', 'output', 'pair', 'text', 'unit', 'screen', 'seat', 'rater', 'operation']
const rowCounts = () => Promise.all(tables.map(async (table) => [table, await db()[table].count()]))

/** Lets some transactions pass and fails all later ones, clean-up included, which leaves what a kill would. */
async function killAfter(transactions, work) {
  const spy = vi
    .spyOn(client, 'transaction')
    .mockImplementation((step) => (transactions-- > 0 ? transaction(step) : Promise.reject(new Error('killed'))))
  await expect(work()).rejects.toThrow('killed')
  spy.mockRestore()
}

async function restart() {
  await db().operation.updateMany({ data: { leasedUntil: new Date(0) } })
  await cleanUpDeadOperations()
}

const upload = ({ actor, projectId }, data, target) =>
  importFile(
    actor,
    { projectId, file: 'more.csv', ...target },
    Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output'], data))]),
  )

async function everythingShown({ actor, projectId, datasetId }, studyId) {
  const key = { projectId, datasetId }
  const study = { projectId, studyId }
  return Promise.all([
    getProject(actor, key),
    listDatasets(actor, key),
    getDataset(actor, key),
    listSources(actor, key),
    listPairs(actor, key),
    listStudies(actor, key),
    previewStudy(actor, study),
    getProgress(actor, study),
  ])
}

async function projectWithDraft(sources = 3) {
  const project = await setUpProject(rows(sources, 1))
  const { id } = await createStudy(project.actor, { ...project, protocol: 'document' })
  return { project, studyId: id, shown: () => everythingShown(project, id) }
}

test.each(['a new data set', 'an existing one'])('an import into %s shows nothing before its end', async (into) => {
  const { project, shown } = await projectWithDraft()
  const [before, stored] = [await shown(), await rowCounts()]
  const target = into === 'a new data set' ? {} : { datasetId: project.datasetId }

  await killAfter(2, () => upload(project, rows(300, 2), target))
  expect(await rowCounts()).not.toEqual(stored)
  expect(await shown()).toEqual(before)
  expect((await listOperations(project.actor)).items).toMatchObject([{ label: 'Importing more.csv', total: 600 }])

  await restart()
  expect(await rowCounts()).toEqual(stored)
  const { id } = await upload(project, rows(300, 2), target)
  expect((await listPairs(project.actor, { ...project, datasetId: id })).total).toBe(600)
})

test('a record that contradicts the data set undoes the steps before it', async () => {
  const project = await setUpProject(rows(3, 1))
  const stored = await rowCounts()
  const data = [...rows(300, 2), rows(1, 1)[0].with(3, 'Another output.')]
  await expect(upload(project, data, { datasetId: project.datasetId })).rejects.toThrow('already has another output')
  expect(await rowCounts()).toEqual(stored)
})

test('two imports into one data set take turns', async () => {
  const project = await setUpProject(rows(1, 1))
  await Promise.all([2, 3].map((systems) => upload(project, rows(150, systems), { datasetId: project.datasetId })))
  expect((await listPairs(project.actor, project)).total).toBe(450)
})

test('a launch that dies leaves a draft, and the next launch need not wait for a clean-up', async () => {
  const { project, studyId, shown } = await projectWithDraft(20)
  const [before, seats] = [await shown(), () => db().seat.count({ where: { studyId } })]
  const launch = () => launchStudy(project.actor, { ...project, studyId })
  await killAfter(2, launch)
  expect(await seats()).toBeGreaterThan(0)
  expect(await shown()).toEqual(before)

  await db().operation.updateMany({ data: { leasedUntil: new Date(0) } })
  await launch()
  expect([await seats(), (await countSeats(studyId)).seats]).toEqual([2 * 20, 2 * 20 * 3])
})

test('of two launches at once, one launches', async () => {
  const { project, studyId } = await projectWithDraft()
  const ends = await Promise.allSettled([1, 2].map(() => launchStudy(project.actor, { ...project, studyId })))
  expect(ends.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  expect((await countSeats(studyId)).seats).toBe(2 * 3 * 3)
})

test('a deleted system or data set is gone at once, and its rows go after a restart', async () => {
  const project = await setUpProject(rows(3, 1))
  const { actor } = project
  const stored = await rowCounts()
  await upload(project, rows(3, 2), { datasetId: project.datasetId })
  const { systems } = await getDataset(actor, project)
  await killAfter(1, () => deleteSystem(actor, { ...project, systemId: systems[1].id }))
  expect((await getDataset(actor, project)).systems).toEqual([systems[0]])
  await restart()
  expect(await rowCounts()).toEqual(stored)

  const { id: datasetId } = await upload(project, rows(30, 2), {})
  await killAfter(2, () => deleteDataset(actor, { ...project, datasetId }))
  expect((await listDatasets(actor, project)).items).toMatchObject([{ id: project.datasetId }])
  await restart()
  expect(await rowCounts()).toEqual(stored)
})

test('a deleted project shuts out its members and raters at once, and its rows go after a restart', async () => {
  const stored = await rowCounts()
  const study = await setUpStudy(rows(5, 2), 'document')
  const rater = await study.rater('Someone')
  await rater.answer(await rater.screen())
  await killAfter(2, () => deleteProject(study.actor, { projectId: study.projectId, confirm: 'Test' }))
  await expect(getProject(study.actor, study)).rejects.toMatchObject({ code: 'not-found' })
  await expect(rater.next()).rejects.toMatchObject({ code: 'unauthenticated' })
  await restart()
  expect(await rowCounts()).toEqual(stored)
  expect(await db().project.count({ where: { id: study.projectId } })).toBe(0)
})
