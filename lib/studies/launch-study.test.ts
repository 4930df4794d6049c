import { Readable } from 'node:stream'
import { describe, expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { rows, setUpProject, setUpStudy } from '../annotation/testing/set-up-study'
import { importFile } from '../corpora/import-file'
import { db } from '../db/client'
import { toCsv } from '../formats/write-csv'
import { deleteStudy } from './delete-study'
import { getStudy } from './get-study'
import { launchStudy } from './launch-study'
import { previewStudy } from './preview-study'
import { protocolDesign, protocolNames } from './protocols/list'
import { copyStudy, createStudy, updateStudy } from './save-study'

useTestDatabase()

const items = async (study) =>
  [...new Set((await study.counted()).map(({ item }) => Number(item.slice(5))))].sort((a, b) => a - b)

test('the seed fixes the sample and the fingerprint', async () => {
  const project = await setUpProject(rows(40, 2))
  const [a, again, other] = await Promise.all(
    [1, 1, 2].map((seed) => setUpStudy(project, 'sentence', { seed, sample: { size: 10 } })),
  )
  const fingerprint = async ({ actor, key }) => (await getStudy(actor, key)).fingerprint
  expect(await items(a)).toHaveLength(10)
  expect(await items(again)).toEqual(await items(a))
  expect(await items(other)).not.toEqual(await items(a))
  expect(await fingerprint(again)).toBe(await fingerprint(a))
  expect(await fingerprint(other)).not.toBe(await fingerprint(a))
})

test('identical outputs of two systems are one pair', async () => {
  const study = await setUpStudy(
    [
      ['1', 'a', 'S.', 'Same.'],
      ['1', 'b', 'S.', 'Same.'],
      ['1', 'c', 'S.', 'Other.'],
    ],
    'sentence',
  )
  expect((await study.counted()).map(({ systems }) => systems.join()).sort()).toEqual(['a,b', 'c'])
})

test('samples can be filtered by a score, or spread over its range', async () => {
  const project = await setUpProject(rows(40, 1))
  const scorer = await db().scorer.create({
    data: {
      metric: 'cosine',
      signature: 'made up',
      datasets: { create: { datasetId: project.datasetId, metric: 'cosine' } },
    },
  })
  const outputs = await db().output.findMany({
    where: { source: { datasetId: project.datasetId } },
    include: { source: true },
  })
  // Four sources score high, and all others low.
  const value = (item) => (Number(item.slice(5)) < 4 ? 0.9 : 0.1)
  await db().score.createMany({
    data: outputs.map(({ pairId, source }) => ({ pairId, scorerId: scorer.id, value: value(source.item) })),
  })

  expect(
    await items(await setUpStudy(project, 'blank', { sample: { filters: [{ metric: 'cosine', min: 0.5 }] } })),
  ).toEqual([0, 1, 2, 3])
  const spread = await items(
    await setUpStudy(project, 'blank', { sample: { size: 6, stratify: { metric: 'cosine', bins: 2 } } }),
  )
  expect([spread.filter((item) => item < 4).length, spread.length]).toEqual([3, 6])
  await expect(setUpStudy(project, 'blank', { sample: { filters: [{ metric: 'cosine', min: 1 }] } })).rejects.toThrow(
    /sample is empty/,
  )
  await expect(setUpStudy(project, 'blank', { sample: { filters: [{ metric: 'ppl', min: 1 }] } })).rejects.toThrow(
    /no ppl scores/,
  )
})

test('a launched study is fixed; its copy is a draft that can change', async () => {
  const { actor, key, projectId } = await setUpStudy(rows(2, 1), 'document')
  const { design } = await getStudy(actor, key)
  for (const refused of [updateStudy(actor, { ...key, design }), launchStudy(actor, key), deleteStudy(actor, key)].map(
    (call) => call.catch((error) => error),
  )) {
    expect(await refused).toMatchObject({ code: 'conflict' })
  }
  const copy = { projectId, studyId: (await copyStudy(actor, key)).id }
  await updateStudy(actor, { ...copy, design: { ...design, ratersPerItem: 5, quota: 2 } })
  expect(await previewStudy(actor, copy)).toMatchObject({
    ratersNeeded: 10,
    warnings: [expect.stringContaining('at least 10 raters, and it has 0')],
  })
})

test('every protocol is valid in both languages, and survives a study file', async () => {
  const { actor, projectId, datasetId } = await setUpProject(rows(1, 1))
  const stored = async (design) =>
    (await getStudy(actor, { projectId, studyId: (await createStudy(actor, { projectId, datasetId, design })).id }))
      .design
  for (const design of protocolNames.flatMap((name) => [protocolDesign(name, 'en'), protocolDesign(name, 'de')])) {
    const first = await stored(design)
    expect(first).toMatchObject(design)
    expect(await stored(JSON.parse(JSON.stringify(first)))).toEqual(first)
  }
})

describe('an invalid design is refused at the field that is wrong', () => {
  const [criterion] = protocolDesign('blank', 'en').criteria
  const practice = (range, source = 'S') => [
    { source, output: 'O', expect: [{ criterion: 'quality', min: 1, max: 2, ...range }] },
  ]
  test.each([
    ['criteria', { criteria: [] }],
    ['criteria.1.name', { criteria: [criterion, criterion] }],
    ['criteria.0.max', { criteria: [{ ...criterion, max: 1 }] }],
    ['criteria.0.labels.0', { criteria: [{ ...criterion, min: 0 }] }],
    ['criteria.0.labels.100', { criteria: [{ ...criterion, max: 100 }] }],
    ['ratersPerItem', { ratersPerItem: 0 }],
    ['practice.0.expect.0.max', { practice: practice({ max: 6 }) }],
    ['practice.0.expect.0.criterion', { practice: practice({}, '') }],
    ['practiceToPass', { practiceToPass: 1 }],
    ['checkEvery', { checkEvery: 10 }],
    ['recruitment.redirectUrl', { recruitment: { redirectUrl: 'javascript:alert(1)' } }],
    ['title', { title: 'a\0b' }],
  ])('%s', async (path, design) => {
    const { actor, projectId, datasetId } = await setUpProject(rows(1, 1))
    await expect(createStudy(actor, { projectId, datasetId, protocol: 'blank', design })).rejects.toMatchObject({
      fields: [{ path: `design.${path}` }],
    })
  })
})

test('the preview of a launched study shows what raters get, whatever becomes of its data set', async () => {
  const project = await setUpProject(rows(4, 2))
  const { actor, projectId, datasetId } = project
  const key = { projectId, studyId: (await createStudy(actor, { ...project, protocol: 'document' })).id }
  const promised = await previewStudy(actor, key)
  await launchStudy(actor, key)
  const file = Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output'], rows(6, 3)))])
  await importFile(actor, { projectId, datasetId, file: 'more.csv' }, file)
  expect(await previewStudy(actor, key)).toEqual(promised)
})
