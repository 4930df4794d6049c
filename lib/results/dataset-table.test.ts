import { afterAll, expect, test } from 'vitest'
import { startScoring, startScoringSources } from '../batches/start-scoring'
import { useBatches, worker, workspace } from '../batches/testing/batches'
import { uploadFile } from '../batches/upload-file'
import { deleteSystem } from '../corpora/change-dataset'
import { getDataset } from '../corpora/get-dataset'
import { bytesOf } from '../formats/testing/uploads'
import { exportDatasetTable, getDatasetTable } from './dataset-table'
import { stopAnalysts } from './process/ask'

useBatches()
afterAll(stopAnalysts)

const good = (at) => `a small dog number ${at} ran home`
const rows = (reference) =>
  [
    'item,system,source,output,reference',
    ...Array.from({ length: 12 }, (_, at) => [
      `${at},good,the little dog no ${at} went home,${good(at)},${reference(at)}`,
      `${at},poor,the little dog no ${at} went home,cats sleep ${'very '.repeat(at)}well,${reference(at)}`,
    ]).flat(),
  ].join('\n')

test('a score holds only for the references that it was computed against', async () => {
  await worker()
  const { actor, where, ended, batchId, pairs } = await workspace(rows(good), 'pairs.csv')
  const upload = (content, input) =>
    uploadFile(actor, { projectId: where.projectId, file: 'pairs.csv', ...input }, [Buffer.from(content)])
  const chrf = async (datasetId) => (await pairs({ datasetId, system: ['good'] }))[0].scores.chrf
  await ended(batchId)
  const other = await upload(
    rows(() => 'zzz'),
    { name: 'other' },
  )
  await ended(other.batchId)
  expect([await chrf(where.datasetId), await chrf(other.id)]).toEqual([100, 0])

  // The same pairs and references have been scored in the first data set.
  const replaced = await upload(rows(good), { name: 'other', replace: true })
  expect(await chrf(other.id)).toBe(100)
  expect((await ended(replaced.batchId)).parts.every(({ reused, total }) => reused === total)).toBe(true)

  const bare = await upload(
    rows(() => ''),
    { name: 'bare' },
  )
  expect((await ended(bare.batchId)).parts.map(({ label }) => label)).not.toContain('chrF')
  await expect(startScoring(actor, { ...where, datasetId: bare.id, metrics: ['bleu'] })).rejects.toThrow(
    'needs references',
  )
})

test('the table has the data set’s scores, a Source row once that is scored, and tests against a baseline', async () => {
  await worker()
  const { actor, where, ended, batchId } = await workspace(rows(good), 'pairs.csv')
  await ended(batchId)
  const before = await getDatasetTable(actor, where)
  expect([before.source.some(Boolean), before.unscored.length]).toEqual([false, 5])
  const { systems } = await getDataset(actor, where)
  for (const [at, { name }] of before.metrics.entries())
    expect(before.systems[1].scores[at].value).toBeCloseTo(systems[1].scores[name].value, 9)

  expect((await ended((await startScoringSources(actor, where)).id)).complete).toBe(true)
  const layout = { baseline: 'poor', columns: ['ter', 'self-wer'], rows: ['Source', 'good', 'poor'] }
  const { body } = await exportDatasetTable(actor, { ...where, ...layout, file: 'scores.md' })
  const text = (await bytesOf(body)).toString().replace(/ +/g, ' ').replaceAll('\\', '')
  // Four of the source's seven words differ from the reference's.
  expect(text).toContain('| Source | 57.14 | – |')
  expect(text).toContain('| good | **0.00**<sup>*</sup> |')
  expect(text).toContain('nrefs:1')

  // Tidying up after a deletion must leave the sources' own scores.
  await deleteSystem(actor, { ...where, systemId: systems[1].id })
  expect((await getDatasetTable(actor, where)).unscored).toEqual([])
})
