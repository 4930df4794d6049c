import { describe, expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { db } from '../db/client'
import { bytesOf } from '../formats/testing/uploads'
import { tableFormats } from '../formats/write-table'
import { cleanUpDeadOperations } from '../operations/operation'
import { deleteSystem, renameSystem } from './change-dataset'
import { datasetMetrics } from './dataset-metrics'
import { datasetVersion } from './dataset-version'
import { exportPairs } from './export-dataset'
import { getDataset } from './get-dataset'
import { importFile } from './import-file'
import { forgetImportOutcome, getImportOutcome } from './import-outcome'
import { listPairs } from './list-pairs'
import { directOwnScores, removeOwnScores } from './own-scores'
import { previewFile } from './preview-file'
import { shownScores } from './shown-scores'
import { newWorkspace } from './testing/workspace'

useTestDatabase()

const file = `item,system,source,output,reference,reference2,domain,temperature,comet
1,a,The cat sat.,A cat sat.,One cat sat.,"It sat, the cat.",pets,0.1,0.9
1,b,The cat sat.,A cat sat.,One cat sat.,"It sat, the cat.",pets,0.7,0.4
2,a,It rains.,Rain falls.,It is raining.,,weather,0.1,0.5
2,b,It rains.,It pours.,It is raining.,,weather,,NA
`

async function workspace(content = file, first: object = { scores: ['comet'] }) {
  const { actor, projectId } = await newWorkspace()
  const upload = (text, input) => importFile(actor, { projectId, file: 'data.csv', ...input }, [Buffer.from(text)])
  const imported = await upload(content, first)
  const where = { projectId, datasetId: imported.id }
  return {
    actor,
    where,
    imported,
    upload,
    add: (text, input = {}) => upload(text, { datasetId: imported.id, ...input }),
    pairs: async (input = {}) => (await listPairs(actor, { ...where, ...input })).items,
    dataset: () => getDataset(actor, where),
  }
}

describe('references and columns', () => {
  test('a column belongs to the source if all its outputs agree, and the import says what it kept', async () => {
    const { imported, dataset, pairs } = await workspace()
    expect(imported).toMatchObject({ sources: 2, outputs: 4, references: 2, scores: 3, warnings: [] })
    expect(imported.account.join(' ')).toMatch(
      /4 records, with 2 sources and 2 systems.*"reference", "reference2".*"comet".*"domain", "temperature"/,
    )
    expect(await dataset()).toMatchObject({
      references: { sources: 2, fewest: 1, most: 2 },
      columns: [
        { name: 'domain', of: 'source', distinct: 2 },
        {
          name: 'temperature',
          of: 'output',
          values: [
            { value: '0.1', count: 2 },
            { value: '0.7', count: 1 },
          ],
        },
      ],
    })
    const found = async (...column) => (await pairs({ column })).map(({ item, system }) => item + system)
    expect(await found('domain=pets')).toEqual(['1a', '1b'])
    expect(await found('domain=pets', 'domain=weather', 'temperature=0.1')).toEqual(['1a', '2a'])
    expect(await found('temperature=')).toEqual(['2b'])
    await expect(found('genre=news')).rejects.toThrow('no column "genre"')
  })

  test.each(tableFormats)('importing our own export as %s gives them back', async (format) => {
    const { actor, where, upload, pairs } = await workspace(file.replace('temperature', 'bleu'))
    const { name, body } = await exportPairs(actor, { ...where, format })
    const copy = await upload(await bytesOf(body), { file: name, name: 'copy', scores: ['comet'] })
    const plain = (rows) => rows.map(({ id: _id, ...row }) => row)
    expect(plain(await pairs({ datasetId: copy.id }))).toEqual(plain(await pairs()))
  })

  test('a later system’s value is not taken for that of the earlier systems', async () => {
    const { add, pairs } = await workspace()
    await add('item,system,source,output,domain,seed\n1,c,The cat sat.,Cats sit.,zoo,7')
    expect((await pairs({ item: '1' })).map(({ columns }) => [columns.domain, columns.seed])).toEqual([
      ['pets', undefined],
      ['pets', undefined],
      ['zoo', '7'],
    ])
  })

  test('the same file with more columns adds them, and changes nothing without the user’s say', async () => {
    const { add, pairs } = await workspace(
      'item,system,source,output,domain\n1,a,The cat sat.,A cat sat.,cats\n2,a,It rains.,Rain falls.,',
      {},
    )
    const { warnings } = await add(file, { omit: ['comet'] })
    expect(warnings).toEqual([expect.stringContaining('other values in "domain"')])
    const [first, , third] = await pairs()
    expect(first).toMatchObject({
      references: ['One cat sat.', 'It sat, the cat.'],
      columns: { domain: 'cats', temperature: '0.1' },
    })
    expect(third.columns).toEqual({ domain: 'weather', temperature: '0.1' })

    const changed = file.replaceAll('It is raining.', 'Wet.')
    await expect(add(changed)).rejects.toThrow('line 4: item "2" already has other references')
    await add(changed, { replace: true })
    expect((await pairs()).map(({ references, columns }) => [references[0], columns.domain])).toEqual([
      ['One cat sat.', 'pets'],
      ['One cat sat.', 'pets'],
      ['Wet.', 'weather'],
      ['Wet.', 'weather'],
    ])
  })

  test('references that differ within an item are kept as a column, and columns of repeated rows are left out', async () => {
    const { imported, pairs } = await workspace(
      'item,system,source,output,reference,rater\n1,a,S.,O.,R1.,Ann\n1,a,S.,O.,R1.,Bo\n1,b,S.,P.,R2.,Ann',
      {},
    )
    expect(imported.warnings).toEqual([
      expect.stringContaining('line 4: item "1" has other references'),
      expect.stringContaining('"rater"'),
    ])
    expect((await pairs()).map(({ references, columns }) => [references, columns])).toEqual([
      [[], { reference: 'R1.' }],
      [[], { reference: 'R2.' }],
    ])
  })

  test('without items, equal sources with other references stay apart', async () => {
    const content = 'source,output,reference\nYes.,Yes.,Indeed.\nYes.,Yes.,Sure.'
    const { imported, add } = await workspace(content, {})
    expect(imported).toMatchObject({ sources: 2, outputs: 2 })
    expect(await add(content)).toMatchObject({ sources: 0, repeated: 2, references: 0 })
  })

  test('references are added from a table or from lines, and a file that is sent twice adds nothing', async () => {
    const { add, pairs } = await workspace('item,source,output\n1,S1.,O1.\n2,S2.,O2.', {})
    const table = 'id,ref\n1,A.\n2,B.\n1,C.\n9,D.'
    expect(await add(table, { kind: 'references' })).toMatchObject({
      references: 2,
      warnings: [expect.stringContaining('line 5: the data set has no item "9"')],
    })
    expect(await add(table, { kind: 'references' })).toMatchObject({ references: 0, repeated: 2 })
    // Another person wrote the same for the first source.
    expect(await add('A.\nE.\n', { kind: 'reference-lines' })).toMatchObject({ references: 2 })
    expect(await add('A.\nE.\n', { kind: 'reference-lines' })).toMatchObject({ references: 0 })
    await add('source,reference\nS2.,F.', { kind: 'references' })
    expect((await pairs()).map(({ references }) => references)).toEqual([
      ['A.', 'C.', 'A.'],
      ['B.', 'E.', 'F.'],
    ])
    await expect(add('id,ref\n8,A.', { kind: 'references' })).rejects.toThrow('No other row fits it either')
  })

  test('a preview says what each column is taken for', async () => {
    const { actor, where } = await workspace()
    const preview = await previewFile(actor, { projectId: where.projectId, file: 'data.csv', omit: ['domain'] }, [
      Buffer.from(file),
    ])
    expect(preview.found).toEqual({ rows: 4, all: true, sources: 2, systems: ['a', 'b'] })
    expect(preview.others.map(({ name, use, numbers }) => [name, use, numbers])).toEqual([
      ['reference', 'reference', undefined],
      ['reference2', 'reference', undefined],
      ['domain', 'omitted', undefined],
      ['temperature', 'column', 'decimal'],
      ['comet', 'column', 'decimal'],
    ])
  })

  test('a column per system brings each system’s scores along', async () => {
    const { pairs } = await workspace('source,t5,bart,t5_comet,bart_comet,domain\nS.,A.,B.,0.1,0.2,news', {
      systems: ['t5', 'bart'],
      scores: ['comet'],
    })
    expect((await pairs()).map(({ system, output, scores, columns }) => [system, output, scores, columns])).toEqual([
      ['t5', 'A.', { comet: 0.1 }, { domain: 'news' }],
      ['bart', 'B.', { comet: 0.2 }, { domain: 'news' }],
    ])
  })
})

describe('own scores', () => {
  const comets = (rows) => rows.map(({ scores }) => scores.comet)

  test('belong to one output of one data set, and work like any metric', async () => {
    const { upload, pairs, dataset } = await workspace()
    const other = await upload(file.replace('0.9', '0.2'), { name: 'other', scores: ['comet'] })
    expect(comets(await pairs())).toEqual([0.9, 0.4, 0.5, undefined])
    expect(comets(await pairs({ datasetId: other.id }))).toEqual([0.2, 0.4, 0.5, undefined])
    expect(comets(await pairs({ range: ['comet:..0.5'], sort: '-comet' }))).toEqual([0.5, 0.4])
    expect((await dataset()).systems.map(({ scores }) => scores.comet)).toEqual([
      { value: 0.7, n: 2 },
      { value: 0.4, n: 1 },
    ])
  })

  test('are added later, replaced only on request, turned and removed, and each change is a new version', async () => {
    const { actor, where, add, pairs, dataset } = await workspace()
    const versions = new Set([await datasetVersion(where.datasetId)])
    const changed = async () =>
      expect(versions.size).toBeLessThan(versions.add(await datasetVersion(where.datasetId)).size)
    const later = 'item,system,comet,bleu\n2,b,"0,6",10\n1,a,0.8,20\n1,c,1,30'
    await expect(add(later, { kind: 'scores' })).rejects.toThrow(
      'line 3: the data set already has scores in "comet": here 0.9, and not 0.8',
    )
    expect(comets(await pairs())).toEqual([0.9, 0.4, 0.5, undefined])
    expect([
      await db().pendingAddition.count(),
      await db().ownMetric.count({ where: { datasetId: where.datasetId } }),
    ]).toEqual([0, 1])

    const added = await add(later, { kind: 'scores', replace: true, lowerIsBetter: ['bleu'] })
    expect(added).toMatchObject({
      scores: 4,
      warnings: [expect.stringContaining('line 4: the data set has no system "c"')],
    })
    expect(comets(await pairs())).toEqual([0.8, 0.4, 0.5, 0.6])
    await changed()
    await directOwnScores(actor, { ...where, metric: 'comet', lowerIsBetter: true })
    await changed()
    expect((await dataset()).metrics).toMatchObject([
      { name: 'comet', more: 'lower' },
      { name: 'bleu-own', more: 'lower' },
    ])
    await removeOwnScores(actor, { ...where, metric: 'comet' })
    await changed()
    expect((await pairs()).map(({ scores }) => scores)).toEqual([{ 'bleu-own': 20 }, {}, {}, { 'bleu-own': 10 }])
    expect(await db().ownScore.count({ where: { metric: { datasetId: where.datasetId } } })).toBe(2)
  })

  test.each([
    ['item,q\n1,0.5', 'any of the systems "a", "b"'],
    ['item,system,q\n1,a,0.5\n1,a,0.6', 'line 3: an earlier row has other scores'],
    ['item,system,q\n1,a,0.5\n1,b,0.5\n2,a,good', 'line 4: the "q" "good" is not a number'],
    ['item,system,q\n1,a,good', 'no column holds scores'],
    ['system,q\na,0.5', 'no column is recognised as the item'],
  ])('%j is refused', async (content, message) => {
    const { add } = await workspace()
    await expect(add(content, { kind: 'scores' })).rejects.toThrow(message)
  })

  test('a launched study finds them after a renaming, and loses them with their system', async () => {
    const { actor, where, dataset, pairs } = await workspace()
    const { pairId } = await db().output.findUniqueOrThrow({ where: { id: (await pairs())[2].id } })
    const value = async () =>
      (
        await shownScores(where.datasetId, await datasetMetrics(where.datasetId), [{ item: '2', system: 'a', pairId }])
      )[0][0]?.value
    const systemId = (await dataset()).systems[0].id
    await renameSystem(actor, { ...where, systemId, name: 'z' })
    expect(await value()).toBe(0.5)
    await deleteSystem(actor, { ...where, systemId })
    expect(await value()).toBeUndefined()
  })

  test.each([true, false])(
    'after a crash, additions are applied only if they had been accepted: %s',
    async (accepted) => {
      const { actor, where, pairs } = await workspace()
      const { id } = await db().source.findFirstOrThrow({ where: { datasetId: where.datasetId, item: '1' } })
      await db().pendingAddition.create({
        data: { datasetId: where.datasetId, accepted, changes: { sources: [{ id, references: ['New.'] }] } },
      })
      const dead = {
        kind: 'corpora',
        targetId: where.projectId,
        holder: 'dead',
        leasedUntil: new Date(0),
        userId: actor.id,
        label: '',
      } as const
      await db().operation.create({ data: { ...dead, projectId: where.projectId } })
      await cleanUpDeadOperations()
      expect([(await pairs())[0].references[0], await db().pendingAddition.count()]).toEqual([
        accepted ? 'New.' : 'One cat sat.',
        0,
      ])
    },
  )
})

test('the outcome of an import is kept until it has been shown', async () => {
  const { actor, where, add } = await workspace()
  expect(await getImportOutcome(actor, where)).toBeUndefined()
  await add(file, { keepOutcome: true, omit: ['comet'] })
  expect(await getImportOutcome(actor, where)).toMatchObject({ file: 'data.csv', imported: { repeated: 4 } })
  await expect(add('source,output\n,x', { keepOutcome: true })).rejects.toThrow()
  expect(await getImportOutcome(actor, where)).toEqual({
    file: 'data.csv',
    error: 'data.csv, line 2: the source is empty.',
  })
  await db().importOutcome.updateMany({ data: { error: null, startedAt: new Date(0) } })
  expect((await getImportOutcome(actor, where))?.error).toContain('The server stopped')
  await forgetImportOutcome(actor, where)
  expect(await getImportOutcome(actor, where)).toBeUndefined()
})
