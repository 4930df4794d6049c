import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, mockEndpoint } from '@/inference/chat/testing/mock-endpoint'
import { getDataset } from '../corpora/get-dataset'
import { startScoring } from './start-scoring'
import { useBatches, worker, workspace } from './testing/batches'
import { uploadFile } from './upload-file'

useBatches()

test('the judge’s share of wins holds only among the rivals that it met', async () => {
  const server = await mockEndpoint(({ prompt }, response) => {
    const [a, b] = [...prompt.matchAll(/<text [AB]>\n(.*)/g)].map(([, text]) => text)
    answer(response, a.length >= b.length ? 'A' : 'B')
  })
  onTestFinished(server.close)
  vi.stubEnv('PARAPANEL_LLM_URL', server.url)
  const header = 'item,system,source,output\n'
  const { actor, where, ended, pairs } = await workspace(
    `${header}1,a,The ship left.,It left.\n1,b,The ship left.,It went.`,
    'a.csv',
  )
  await worker()
  const metrics = [{ name: 'llm-judge', options: { model: 'm', kind: 'comparison', question: 'Which is better?' } }]
  const judge = async () => ended((await startScoring(actor, { ...where, metrics })).id)
  const shares = async () => (await pairs()).map(({ scores }) => scores['llm-judge'])

  await judge()
  expect(await shares()).toEqual([0.5, 0.5])
  expect((await getDataset(actor, where)).notes).toEqual([expect.stringContaining('shown first in 100%')])

  await uploadFile(actor, { ...where, file: 'c.csv' }, [Buffer.from(`${header}1,c,The ship left.,The vessel sailed.`)])
  expect(await shares()).toEqual([undefined, undefined, undefined])
  await judge()
  expect(await shares()).toEqual([0.25, 0.25, 1])
  expect((await getDataset(actor, where)).metrics.at(-1)).toMatchObject({
    label: 'LLM judge, share of wins',
    range: [0, 1],
  })
})
