import { afterAll, describe, expect, it } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { bytesOf, nearly } from '../analysis/testing/files'
import { newWorkspace } from '../corpora/testing/workspace'
import { db } from '../db/client'
import { changeRatingSet, loadRatingSet } from '../ratings/imported/stored-bundle'
import { metricColumn, withMetrics } from '../ratings/metric-column'
import { addScores } from './add-scores'
import { exportResults } from './export-results'
import { getResults } from './get-results'
import { importRatings } from './import-ratings'
import { listRatedTexts } from './list-rated-texts'
import { stopAnalysts } from './process/ask'
import { removeScores } from './remove-scores'

useTestDatabase()
afterAll(stopAnalysts)

const csv = (...lines: string[]) => [Buffer.from(lines.join('\n'))]
const texts = ['1,A,a b c,a b', '1,B,a b c,c d', '2,A,e f,e f g', '2,B,e f,h']
const ratings = texts.flatMap((text, at) => [`${text},x,${1 + at},`, `${text},y,${2 + (at % 3)},`, `${text},z,5,Lazy`])

describe('imported ratings', () => {
  let actor, key
  const add = (...lines: string[]) => addScores(actor, key, csv(...lines))
  const column = async (name: string) => (await listRatedTexts(actor, key)).items.map(({ scores }) => scores[name])

  it('keep the scores that a later file leaves out, and replace others only if allowed', async () => {
    const { projectId } = ({ actor } = await newWorkspace())
    const file = csv('item,system,source,output,rater,score,rater_excluded', ...ratings)
    key = { projectId, ratingSetId: (await importRatings(actor, { projectId, file: 'mine.csv' }, file)).id }

    await add('item,system,mine', '1,A,1', '1,B,2', '2,A,3')
    const later = ['item,system,mine', '1,B,7', '2,B,8']
    await expect(addScores(actor, { ...key, replace: false }, csv(...later))).rejects.toThrow('replace 1 of the scores')
    expect(await column('mine')).toEqual([1, 2, 3, null])
    expect((await add(...later)).changes).toMatchObject([{ metric: 'mine', added: 1, replaced: 1, kept: 2 }])
    expect(await column('mine')).toEqual([1, 7, 3, 8])
  })

  it('keep their own metrics beside uploaded ones of the same name', async () => {
    const before = await getResults(actor, { ...key, resamples: 0 })
    const [rouge, bleu] = [await column('rouge-1'), await column('self-bleu')]
    const { changes } = await add('item,system,rouge-1,self-bleu', `1,A,0.123,${bleu[0]}`)
    expect(changes).toMatchObject([
      { metric: 'rouge-1-uploaded', added: 1, text: expect.stringContaining('stays beside it') },
      { metric: 'self-bleu', added: 0, replaced: 0 },
    ])
    expect([await column('rouge-1'), await column('rouge-1-uploaded')]).toEqual([rouge, [0.123, null, null, null]])

    await removeScores(actor, { ...key, metric: 'rouge-1-uploaded' })
    expect(await getResults(actor, { ...key, resamples: 0 })).toEqual(before)
    await expect(removeScores(actor, { ...key, metric: 'rouge-1-uploaded' })).rejects.toThrow('no column')
    const where = { projectId: key.projectId, action: { startsWith: 'scores.' } }
    expect((await db().auditEntry.findMany({ where, orderBy: { id: 'asc' } })).map(({ detail }) => detail)).toEqual([
      expect.stringContaining('mine: 3 scores added.'),
      expect.stringContaining('mine: 1 score added, 1 replaced and 2 left unchanged.'),
      expect.stringContaining('ROUGE-1 (uploaded): 1 score added.'),
      'mine. ROUGE-1 (uploaded): 1 score removed.',
    ])
  })

  it('refuse more columns than can be read again', async () => {
    const numbers = Array.from({ length: 50 }, (_, at) => at)
    await expect(add(`item,system,m${numbers.join(',m')}`, `1,A,${numbers.join()}`)).rejects.toThrow('limit is 50')
    expect(await column('mine')).toEqual([1, 7, 3, 8])
  })

  it('lose no column when uploads meet, even in different web servers', async () => {
    let attempts = 0
    await changeRatingSet(key.ratingSetId, async (stored) => {
      if (attempts++ === 0) await Promise.all(['one', 'two'].map((name) => add(`item,system,${name}`, '1,A,1')))
      return { evaluation: withMetrics(stored, [metricColumn('three', texts.length)]), result: {} }
    })
    const { metrics } = await loadRatingSet(key.ratingSetId)
    expect(metrics.map(({ name }) => name)).toEqual(expect.arrayContaining(['one', 'two', 'three']))
    expect(await db().ratingSetChunk.count({ where: { ratingSetId: key.ratingSetId } })).toBe(1)
  })

  it('give the numbers of their bundle, and say by which options', async () => {
    const options = { normalize: 'z', excluded: 'include', resamples: 20, seed: 5 } as const
    const zip = await bytesOf((await exportResults(actor, { ...key, ...options, file: 'bundle.zip' })).body)
    const { id, warnings } = await importRatings(actor, { projectId: key.projectId, file: 'bundle.zip' }, [zip])
    expect(warnings.join()).toContain('z-scores per rater, excluded raters counted, 20 resamples and seed 5')

    const again = { ...key, ratingSetId: id }
    expect((await getResults(actor, again)).criteria).toEqual(
      nearly((await getResults(actor, { ...key, ...options })).criteria),
    )
    await removeScores(actor, { ...again, metric: 'mine' })
    expect((await getResults(actor, { ...again, normalize: 'none' })).options).toEqual({
      ...options,
      normalize: 'none',
    })
  })
})
