import { expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { db } from '../db/client'
import { removeSources, renameSystem } from './change-dataset'
import { getDataset } from './get-dataset'
import { importFile } from './import-file'
import { listSources } from './list-sources'
import { newWorkspace } from './testing/workspace'

useTestDatabase()

async function dataset(sources: number) {
  const { actor, projectId } = await newWorkspace()
  const rows = Array.from({ length: sources }, (_, at) =>
    ['a', 'b'].map((system) => `${at + 1},${system},Source ${at},Output ${system}${at}`),
  )
  const file = ['item,system,source,output', ...rows.flat()].join('\n')
  const { id: datasetId } = await importFile(actor, { projectId, file: 'pairs.csv' }, [Buffer.from(file)])
  const where = { projectId, datasetId }
  const list = async () => (await listSources(actor, { ...where, limit: 1000 })).items
  const remove = async (item: string, count: number) =>
    removeSources(actor, { ...where, count, sourceId: (await list()).find((source) => source.item === item)!.id })
  return { actor, where, remove, items: async () => (await list()).map(({ item }) => item) }
}

test('sources go from the middle or the end, with their outputs and texts', async () => {
  const { actor, where, remove, items } = await dataset(210)
  await expect(remove('1', 210)).rejects.toThrow('Delete the data set instead')
  await expect(remove('209', 3)).rejects.toThrow('only 2 sources')
  await expect(remove('2', 201)).rejects.toThrow('at most 200')
  const texts = () => db().text.count({ where: { projectId: where.projectId } })
  await remove('2', 2)
  expect(await texts()).toBe(3 * 208)
  await remove('5', 206)
  expect([await items(), await texts()]).toEqual([['1', '4'], 6])
  expect((await getDataset(actor, where)).systems).toMatchObject([{ outputs: 2 }, { outputs: 2 }])
})

test('an import warns if its new sources look like outputs, and those can be removed', async () => {
  const { actor, where, remove, items } = await dataset(2)
  const add = async (lines: string) =>
    (await importFile(actor, { ...where, file: 'out.txt' }, [Buffer.from(lines)])).warnings
  expect(await add('One.\nTwo.')).toEqual([expect.stringContaining('kind=lines')])
  await remove('3', 2)
  expect(await add('Three.')).toEqual([])
  expect(await items()).toEqual(['1', '2', '3'])
})

test('drafts follow a system’s new name, and launched studies keep the old one', async () => {
  const { actor, where } = await dataset(1)
  const design = { sample: { systems: ['b', 'a'] } }
  for (const status of ['draft', 'running'] as const)
    await db().study.create({ data: { ...where, name: status, status, design } })
  const [{ id: systemId }] = (await getDataset(actor, where)).systems
  await expect(renameSystem(actor, { ...where, systemId, name: 'b' })).rejects.toThrow('Another system')
  await renameSystem(actor, { ...where, systemId, name: 'c' })
  const studies = await db().study.findMany({ where, orderBy: { name: 'asc' } })
  expect(studies.map((study) => study.design)).toEqual([{ sample: { systems: ['b', 'c'] } }, design])
})
