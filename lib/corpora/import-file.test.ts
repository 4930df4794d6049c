import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { db } from '../db/client'
import { cleanCell } from '../formats/read-table'
import { bytesOf } from '../formats/testing/uploads'
import { toCsv } from '../formats/write-csv'
import { tableFormats } from '../formats/write-table'
import { deleteDataset, deleteSystem, renameDataset } from './change-dataset'
import { exportPairs, exportSources } from './export-dataset'
import { getDataset } from './get-dataset'
import { importFile } from './import-file'
import { listDatasets } from './list-datasets'
import { listPairs } from './list-pairs'
import { listSources } from './list-sources'
import { previewFile } from './preview-file'
import { newWorkspace } from './testing/workspace'

useTestDatabase()

async function workspace() {
  const { actor, projectId } = await newWorkspace()
  return {
    actor,
    projectId,
    put: (content: string | Buffer, input: Omit<Parameters<typeof importFile>[1], 'projectId'> = {}) =>
      importFile(actor, { projectId, file: 'data.csv', ...input }, [Buffer.from(content)]),
    rows: async (datasetId: string, filter = {}) =>
      (await listPairs(actor, { projectId, datasetId, ...filter })).items.map(({ item, system, source, output }) => [
        item,
        system,
        source,
        output,
      ]),
    texts: () => db().text.count({ where: { projectId } }),
  }
}

const pairs =
  'item,system,source,output\n1,a,The cat sat.,A cat sat.\n1,b,The cat sat.,A cat sat.\n2,a,Über alles.,über alles\n2,b,Über alles.,\n'

describe('pairs', () => {
  test('equal outputs of two systems are one pair, and copies and empty outputs are flagged', async () => {
    const { actor, projectId, put } = await workspace()
    const { id, ...imported } = await put(pairs)
    expect(imported).toMatchObject({ name: 'data', sources: 2, outputs: 4, repeated: 0, broken: 0, warnings: [] })
    expect(await db().pair.count({ where: { sourceText: { projectId } } })).toBe(3)
    expect((await getDataset(actor, { projectId, datasetId: id })).systems).toMatchObject([
      { name: 'a', outputs: 2, copies: 1, empties: 0 },
      { name: 'b', outputs: 2, copies: 0, empties: 1 },
    ])
  })

  test.each([
    ['with items', pairs, 4],
    ['without items, and with a source that has two outputs', 'source,output\nOne.,Eins.\nOne.,Ein.\nTwo.,Zwei.', 3],
  ])('importing twice, even at once, adds nothing: %s', async (_, content, outputs) => {
    const { actor, projectId, put } = await workspace()
    const results = await Promise.all([put(content), put(content)])
    expect(results.map((result) => [result.outputs, result.repeated]).sort()).toEqual([
      [0, outputs],
      [outputs, 0],
    ])
    expect((await listDatasets(actor, { projectId })).items).toMatchObject([{ outputs }])
  })

  test('a file without items joins the sources by their text', async () => {
    const { put, rows } = await workspace()
    const { id } = await put(pairs)
    await put('source,output\nSomething new.,x\nÜber alles.,y', { datasetId: id, system: 'c' })
    expect(await rows(id, { system: ['c'] })).toEqual([
      ['2', 'c', 'Über alles.', 'y'],
      ['3', 'c', 'Something new.', 'x'],
    ])
  })

  test.each([
    ['a broken row', 'only one cell', 'line 2502: the row has 1 cell'],
    [
      'a second output for one item and system',
      '7,Source 7.,Another',
      'line 2502: item "7" already has another output',
    ],
    [
      'an item that stands for another source',
      '7,Quite different words here.,x',
      'line 2502: item "7" already stands for another source',
    ],
  ])('%s far down leaves nothing behind', async (_, last, message) => {
    const { actor, projectId, put, texts } = await workspace()
    const good = Array.from({ length: 2500 }, (_, at) => `${at},Source ${at}.,Output ${at}.`)
    await expect(put(['item,source,output', ...good, last].join('\n'))).rejects.toThrow(message)
    expect([await texts(), (await listDatasets(actor, { projectId })).total]).toEqual([0, 0])
  })

  test('an upload that breaks off leaves nothing behind', async () => {
    const { actor, projectId, texts } = await workspace()
    async function* dropped() {
      yield Buffer.from(pairs)
      throw new Error('aborted')
    }
    await expect(importFile(actor, { projectId }, dropped())).rejects.toThrow('the upload broke off')
    expect(await texts()).toBe(0)
  })

  test('two spellings of one item’s source are one item, with a warning', async () => {
    const { put } = await workspace()
    const { sources, warnings } = await put(
      'item,system,source,output\n1,a,It is a big house.,x\n1,b,It is a large house .,y',
    )
    expect(sources).toBe(1)
    expect(warnings).toEqual([expect.stringContaining('more than one way for item "1"')])
  })

  test('any export imports as the same data', async () => {
    const { actor, projectId, put, rows } = await workspace()
    const text = fc
      .string({ unit: fc.constantFrom(...`"',;\t\n =+-@\\{}%ü原x`, '😀', 'NULL', '<b>'), minLength: 1, maxLength: 8 })
      .map(cleanCell)
      .filter(Boolean)
    const table = fc.uniqueArray(fc.tuple(text, text, text, text), {
      minLength: 1,
      maxLength: 5,
      selector: ([item]) => item,
    })
    let count = 0
    await fc.assert(
      fc.asyncProperty(table, fc.constantFrom(...tableFormats), async (original, format) => {
        const first = await put(toCsv(['item', 'system', 'source', 'output'], original), { name: `${++count}` })
        const file = await exportPairs(actor, { projectId, datasetId: first.id, format })
        const second = await put(await bytesOf(file.body), { file: file.name, name: `${count} again` })
        expect(await rows(second.id)).toEqual(original)
      }),
      { seed: 7, numRuns: 15 },
    )
  })

  test('an export has every pair of a data set longer than a page', async () => {
    const { actor, projectId, put } = await workspace()
    const { id } = await put(
      ['source,output', ...Array.from({ length: 1200 }, (_, at) => `S ${at},O ${at}`)].join('\n'),
    )
    const file = await exportPairs(actor, { projectId, datasetId: id })
    expect(await put(await bytesOf(file.body), { datasetId: id })).toMatchObject({ outputs: 0, repeated: 1200 })
  })
})

describe('texts', () => {
  test('line-aligned outputs meet their sources, repeated ones included', async () => {
    const { actor, projectId, put, rows } = await workspace()
    const { id } = await put('Same.\nOther.\nSame.\n', { file: 'src.txt' })
    expect(await put('Same.\nOther.\nSame.\n', { file: 'src.txt' })).toMatchObject({ id, sources: 0, repeated: 3 })
    const sources = await exportSources(actor, { projectId, datasetId: id, format: 'txt' })
    expect(String(await bytesOf(sources.body))).toBe('Same.\nOther.\nSame.\n')

    const lines = { file: 'sow.txt', kind: 'lines', datasetId: id } as const
    await expect(put('One.\n', lines)).rejects.toThrow('has 3 sources, but sow.txt has 1 line')
    await put('One.\n\nThree.\n', lines)
    expect(await rows(id)).toEqual([
      ['1', 'sow', 'Same.', 'One.'],
      ['2', 'sow', 'Other.', ''],
      ['3', 'sow', 'Same.', 'Three.'],
    ])
  })

  test('broken records refuse the file, unless they are to be left out', async () => {
    const { actor, projectId, put } = await workspace()
    const content = '{"id": 9007199254740993, "text": "One.", "source_domain": "x.de"}\n{"id": 2, "text": "\\u0000"}\n'
    await expect(put(content, { file: 'a.jsonl' })).rejects.toThrow('a.jsonl, line 2: the text holds a NUL')
    const { id, ...imported } = await put(content, { file: 'a.jsonl', skipBroken: true })
    expect(imported).toMatchObject({ sources: 1, broken: 1, warnings: [expect.stringContaining('line 2')] })
    expect((await listSources(actor, { projectId, datasetId: id })).items).toMatchObject([
      { item: '9007199254740993', detail: { domain: 'x.de' } },
    ])
  })

  test('one id for two texts is refused', async () => {
    const { put } = await workspace()
    await expect(put('id,text\na,One.\na,Two.')).rejects.toThrow('line 3: the id "a" already stands for another text')
  })
})

test('a preview guesses kind, columns and language, and stores nothing', async () => {
  const { actor, projectId, texts } = await workspace()
  const preview = (content: string, columns = {}) =>
    previewFile(actor, { projectId, file: 'a.csv', columns }, [Buffer.from(content)])
  const german = 'vorher;nachher\nDas ist nicht der Fall;Die Sache ist anders'
  expect(await preview(german)).toMatchObject({
    kind: 'pairs',
    mapped: false,
    lang: 'de',
    format: 'CSV with semicolons',
    rows: [{ line: 2 }],
  })
  expect(await preview(german, { source: 'vorher', output: 'nachher' })).toMatchObject({ mapped: true })
  expect(await preview('id,body\n1,Words')).toMatchObject({ kind: 'texts', mapping: { id: 'id', text: 'body' } })
  expect(await texts()).toBe(0)
})

test('pairs are found by flag, item and words in any case, and a search is never a pattern', async () => {
  const { put, rows } = await workspace()
  const { id } = await put(pairs)
  const found = async (filter: object) => (await rows(id, filter)).map(([item, system]) => item + system)
  expect(await found({ flag: 'copy' })).toEqual(['2a'])
  expect(await found({ flag: 'none', system: ['b'] })).toEqual(['1b'])
  expect(await found({ item: '2' })).toEqual(['2a', '2b'])
  expect(await found({ search: 'üBER ALLES.' })).toEqual(['2a', '2b'])
  for (const search of ['c.t', '%', '(', '\\', "'"]) expect(await found({ search })).toEqual([])
})

test('deleting removes the texts that nothing else holds', async () => {
  const { actor, projectId, put, rows, texts } = await workspace()
  const { id: datasetId } = await put(pairs)
  const other = await put('source,output\nThe cat sat.,A cat sat.', { name: 'other' })
  await expect(renameDataset(actor, { projectId, datasetId, name: 'other' })).rejects.toMatchObject({
    code: 'conflict',
  })
  const { systems } = await getDataset(actor, { projectId, datasetId })
  await deleteSystem(actor, { projectId, datasetId, systemId: systems[0].id })
  expect(await texts()).toBe(4)
  await deleteDataset(actor, { projectId, datasetId })
  expect([await texts(), await rows(other.id)]).toEqual([2, [['1', 'system', 'The cat sat.', 'A cat sat.']]])
})

test('another project’s data set cannot be reached through one’s own, and a viewer cannot import', async () => {
  const [mine, theirs] = [await workspace(), await workspace()]
  const { id: datasetId } = await theirs.put(pairs)
  for (const useCase of [getDataset, listPairs, listSources, exportPairs, exportSources, deleteDataset]) {
    await expect(useCase(mine.actor, { projectId: mine.projectId, datasetId })).rejects.toMatchObject({
      code: 'not-found',
    })
  }
  await expect(mine.put(pairs, { datasetId })).rejects.toMatchObject({ code: 'not-found' })
  await db().membership.updateMany({ where: { projectId: mine.projectId }, data: { role: 'viewer' } })
  await expect(mine.put(pairs)).rejects.toMatchObject({ code: 'forbidden' })
})
