import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { analyze } from '../analysis/analyze'
import { bytesOf, nearly } from '../analysis/testing/files'
import { addRaters } from '../annotation/add-raters'
import { beginRating } from '../annotation/begin-rating'
import { excludeRater } from '../annotation/exclude-rater'
import { submitScreen } from '../annotation/submit-screen'
import { worker, workspace } from '../batches/testing/batches'
import { getDataset } from '../corpora/get-dataset'
import { newWorkspace } from '../corpora/testing/workspace'
import { db } from '../db/client'
import { upload } from '../formats/testing/uploads'
import { readBundle } from '../ratings/bundle/read-bundle'
import { ratingRows } from '../ratings/files/rating-rows'
import { deleteRatingSet } from '../ratings/imported/delete-rating-set'
import { listRatingSets } from '../ratings/imported/list-rating-sets'
import { previewRatings } from '../ratings/imported/preview-ratings'
import { studyVersion } from '../ratings/study/study-version'
import { launchStudy } from '../studies/launch-study'
import { openStudy } from '../studies/open-study'
import { createStudy } from '../studies/save-study'
import { addScores } from './add-scores'
import { exportResults } from './export-results'
import { getResults } from './get-results'
import { getScatter } from './get-scatter'
import { importRatings } from './import-ratings'
import { listRatedTexts } from './list-rated-texts'
import { planStudy } from './plan-study'
import { stopAnalysts } from './process/ask'

useTestDatabase()
afterAll(stopAnalysts)

describe('a live study', () => {
  // For the first four sources, A and B write the same.
  const rows = Array.from({ length: 12 }, (_, item) =>
    ['A', 'B', 'C'].map((system, at) => {
      const ending = ['by the river', item < 4 ? 'by the river' : 'near the old stone bridge', 'somewhere'][at]
      return `${item},${system},The cart number ${item} stood by the old river all day,Cart ${item} stood ${ending}${' all day'.repeat(item % 3)}`
    }),
  )
  let setting: Awaited<ReturnType<typeof workspace>>
  beforeAll(
    async () => void (setting = await workspace(['item,system,source,output', ...rows.flat()].join('\n'), 'pairs.csv')),
  )

  async function rate(link: string | null, leniency: number, screens = Infinity) {
    const token = link!.split('/').at(-1)!
    let step = await beginRating(token, { consent: true })
    for (let done = 0; step.state === 'screen' && done < screens; done++) {
      const answers = step.screen.outputs.map(({ length }) => ({
        ld: 1 + (length % 5),
        cs: 1 + ((length + leniency) % 4),
        oq: 4,
      }))
      step = (await submitScreen(token, { screenId: step.screen.id, key: randomUUID(), answers, activeMs: 1 })).next
    }
  }

  it('follows its ratings, scores and exclusions, and its bundle reproduces it', async () => {
    const { actor, where, batchId, ended } = setting
    const design = { ratersPerItem: 3, practice: [], checkEvery: null, repeatEvery: null }
    const key = {
      projectId: where.projectId,
      studyId: (await createStudy(actor, { ...where, protocol: 'sentence', design })).id,
    }
    const results = () => getResults(actor, { ...key, resamples: 50 })
    const kinds = async () => (await results()).notices.map(({ kind }) => kind)

    const draft = await planStudy(actor, key)
    expect(draft).toMatchObject({ sources: 12, systems: 3, pilot: null, timeMeasured: false })
    await launchStudy(actor, key)
    expect((await results()).sample.ratings).toBe(0)
    const { items } = await addRaters(actor, { ...key, names: ['Secret Name', actor.name, 'Third'] })
    await rate(items[0].link, 0, 5)
    expect((await results()).sample.ratings).toBe(15)
    expect(await kinds()).toContain('partial')

    for (const [at, { link }] of items.entries()) await rate(link, at >> 1)
    expect(await kinds()).not.toContain('partial')
    await worker()
    await ended(batchId)
    const complete = await results()
    expect(complete.notices.map(({ kind }) => kind)).toEqual(['members', 'note'])
    expect(complete.criteria[0]).toMatchObject({
      agreement: { fleiss: { value: 1, n: 32 } },
      systems: [{ n: 12 }, { n: 12 }, { n: 12 }],
    })
    expect(complete.criteria[2].agreement.fleiss).toMatchObject({ value: null, reason: 'every rating was 4' })
    const bleuOfDataset = (await getDataset(actor, where)).systems.map(({ scores }) => scores['self-bleu'].value)
    expect(complete.systems.map(({ scores }) => scores['self-bleu'])).toEqual(nearly(bleuOfDataset))

    const study = await openStudy(actor, key, 'viewer')
    const beforeRetry = await studyVersion(study)
    await db().batch.update({ where: { id: batchId }, data: { queuedAt: new Date() } })
    expect(await studyVersion(study)).not.toBe(beforeRetry)

    const plan = await planStudy(actor, key)
    expect(plan.criteria.map(({ measured }) => measured)).toEqual([true, true, false])
    expect(plan).toMatchObject({ sources: 12, systems: 3, timeMeasured: true })
    expect(plan.seconds).toBeLessThan(draft.seconds / 10)

    await excludeRater(actor, { ...key, participationId: items[2].id, reason: 'Misread the question' })
    const report = await results()
    expect([report.criteria[1].agreement.percent.value, report.withExcluded?.[1].agreement.percent.value]).toEqual(
      nearly([1, 1 / 3]),
    )
    expect(JSON.stringify(report)).not.toContain('Secret Name')

    const zip = await bytesOf((await exportResults(actor, { ...key, resamples: 50, file: 'bundle.zip' })).body)
    const bundle = (await readBundle(() => upload('bundle.zip', zip)))!
    expect(analyze(bundle.evaluation, bundle.options)).toEqual(nearly(report))

    // The ratings file is streamed from the database, and must hold what the analysis read.
    for (const excluded of ['omit', 'include'] as const) {
      const { body } = await exportResults(actor, { ...key, excluded, file: 'ratings.json' })
      const streamed = JSON.parse((await bytesOf(body)).toString())
      const { headers, rows } = ratingRows(bundle.evaluation, (rater) => excluded === 'include' || !rater.excluded)
      const lines = (table) => table.map((cells) => cells.map((cell) => cell ?? '').join('|')).sort()
      expect(Object.keys(streamed[0])).toEqual(headers)
      expect(lines(streamed.map(Object.values))).toEqual(lines([...rows]))
    }
  })
})

describe('imported ratings', () => {
  const csv = (...lines: string[]) => [Buffer.from(lines.join('\n'))]
  const ratings = csv(
    'item,system,rater,score',
    '1,A,worker-one,5',
    '1,A,worker-two,1',
    '1,B,worker-one,2',
    '2,A,worker-two,4',
    '2,B,worker-one,3',
  )

  it('are analysed, browsed, given scores, exported under pseudonyms and deleted', async () => {
    const { actor, projectId } = await newWorkspace()
    expect(await previewRatings(actor, { projectId }, ratings)).toMatchObject({ mapped: true, scoreColumns: ['score'] })
    const key = { projectId, ratingSetId: (await importRatings(actor, { projectId, file: 'mine.csv' }, ratings)).id }
    expect((await getResults(actor, key)).criteria[0].systems).toMatchObject([
      { system: 'A', mean: 3.5 },
      { system: 'B', mean: 2.5 },
    ])

    const found = async (filter: object) =>
      (await listRatedTexts(actor, { ...key, ...filter })).items.map(({ item, systems }) => item + systems[0])
    expect(await found({ sort: 'worst', system: 'B' })).toEqual(['1B', '2B'])
    expect(await found({ low: 4, high: 5, sort: 'disputed' })).toEqual(['1A', '2A'])
    expect(await found({ raters: ['R01', 'R02'] })).toEqual(['1A'])

    await addScores(actor, key, csv('item,system,mine', '1,A,3', '1,B,2', '2,A,4', '2,B,9'))
    expect((await getResults(actor, key)).criteria[0].correlations[0]).toMatchObject({ metric: 'mine', n: 4 })
    expect((await getScatter(actor, { ...key, criterion: 'score', metric: 'mine' })).overrated).toMatchObject([
      { item: '2', systems: ['B'] },
    ])

    const { name, body } = await exportResults(actor, { ...key, file: 'ratings.csv' })
    expect([name, (await bytesOf(body)).toString()]).toEqual([
      'mine-ratings.csv',
      expect.not.stringContaining('worker'),
    ])

    const outsider = await newWorkspace()
    for (const projectId of [key.projectId, outsider.projectId]) {
      await expect(getResults(outsider.actor, { ...key, projectId })).rejects.toMatchObject({ code: 'not-found' })
    }
    await deleteRatingSet(actor, key)
    await expect(getResults(actor, key)).rejects.toMatchObject({ code: 'not-found' })
  })

  it('leave nothing behind when a line is refused', async () => {
    const { actor, projectId } = await newWorkspace()
    await expect(importRatings(actor, { projectId, file: 'mine.csv', scale: ['1..4'] }, ratings)).rejects.toThrow(
      'mine.csv, line 2: the score 5 is outside',
    )
    expect([
      (await listRatingSets(actor, { projectId })).total,
      await db().ratingSet.count({ where: { projectId } }),
    ]).toEqual([0, 0])
  })
})
