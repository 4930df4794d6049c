import { expect, onTestFinished, test, vi } from 'vitest'
import { wordModels } from '@/inference/mining/testing/word-models'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { addRaters } from '../../annotation/add-raters'
import { beginRating } from '../../annotation/begin-rating'
import { submitScreen } from '../../annotation/submit-screen'
import { getBatch } from '../../batches/get-batch'
import { startMining } from '../../batches/mining/start-mining'
import { startWorker } from '../../batches/start-worker'
import { uploadFile } from '../../batches/upload-file'
import { newWorkspace } from '../../corpora/testing/workspace'
import { launchStudy } from '../../studies/launch-study'
import { createStudy } from '../../studies/save-study'
import { suggestStudyCuts } from './suggest-study-cuts'

useTestDatabase()

// Each sentence recurs with two words swapped, or in every second case backwards.
const words = (at: number) => [...'ABCDEFGH'].map((letter) => letter + at)
const retold = (at: number) =>
  at % 2 ? words(at).toReversed() : [...words(at).slice(0, 6), ...words(at).slice(6).toReversed()]
const corpus = [words, retold]
  .flatMap((tell) => Array.from({ length: 60 }, (_, at) => `${tell(at).join(' ')}.`))
  .join('\n')

test('suggests cuts from simulated ratings, within those that the sample was drawn by', async () => {
  vi.stubEnv('NEXTAUTH_SECRET', 'a secret that only this test knows')
  const { actor, projectId } = await newWorkspace()
  const worker = await startWorker({ pollMs: 20, openModels: wordModels })
  onTestFinished(() => worker.stop())
  const { id: articles } = await uploadFile(actor, { projectId, file: 'corpus.txt' }, [Buffer.from(corpus)])
  const { id: batchId, datasetId } = await startMining(actor, {
    projectId,
    datasetId: articles,
    options: { filter: false },
  })
  await vi.waitUntil(async () => (await getBatch(actor, { projectId, batchId })).status === 'done', 60_000)

  const design = {
    ratersPerItem: 1,
    practice: [],
    checkEvery: null,
    sample: { size: 44, filters: [{ metric: 'cosine', min: 0.95 }] },
  }
  const { id: studyId } = await createStudy(actor, { projectId, datasetId, protocol: 'sentence', design })
  await launchStudy(actor, { projectId, studyId })
  const where = { projectId, datasetId, studyId }
  await expect(suggestStudyCuts(actor, where)).rejects.toThrow(/20 rated pairs/)

  const { items } = await addRaters(actor, { projectId, studyId, names: ['Simulated'] })
  const token = items[0].link!.split('/').at(-1)!
  for (let step = await beginRating(token, { consent: true }); step.state === 'screen';) {
    const { id, outputs } = step.screen
    const answers = [{ ld: 3, cs: 5, oq: outputs[0].startsWith('H') ? 4 : 3 }]
    step = (await submitScreen(token, { screenId: id, key: id, answers })).next
  }

  const { rated, suggestion } = await suggestStudyCuts(actor, where)
  expect(rated.kept).toBe(44)
  expect(suggestion).toMatchObject({ pairs: 30, total: 60, sample: { kept: rated.good, good: rated.good } })
  expect(suggestion?.cuts).toEqual([{ metric: 'cosine', min: 0.95 }, expect.anything()])
  expect((await suggestStudyCuts(actor, { ...where, criterion: 'cs' })).suggestion?.pairs).toBe(60)
  expect((await suggestStudyCuts(actor, { ...where, criterion: 'ld' })).suggestion).toBeNull()
})
