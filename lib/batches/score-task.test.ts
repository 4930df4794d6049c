import { expect, test, vi } from 'vitest'
import { llmJudge } from '@/inference/metrics/judge/llm-judge'
import { startScoring } from './start-scoring'
import { useBatches, worker, workspace } from './testing/batches'
import { uploadFile } from './upload-file'

useBatches()

test('a score that compares a source’s outputs holds only while they stay the same', async () => {
  vi.spyOn(llmJudge, 'signature').mockResolvedValue('llm-judge|comparing')
  vi.spyOn(llmJudge, 'usesRivals').mockReturnValue(true)
  vi.spyOn(llmJudge, 'count').mockImplementation(async (pairs) =>
    pairs.map(({ output, rivals }) => ({ counts: [rivals.filter((rival) => rival.length < output.length).length] })),
  )
  await worker()
  const header = 'item,system,source,output\n'
  const { actor, where, ended, pairs } = await workspace(
    `${header}1,a,S.,Long one.\n1,b,S.,Short.\n2,a,T.,Long one.\n2,b,T.,Long one.`,
    'pairs.csv',
  )
  const judge = async () => ended((await startScoring(actor, { ...where, metrics: ['llm-judge'] })).id)
  const wins = async () => (await pairs()).map(({ scores }) => scores['llm-judge'])
  await judge()
  expect(await wins()).toEqual([1, 0, 0, 0])

  await uploadFile(actor, { ...where, file: 'more.csv' }, [Buffer.from(`${header}1,c,S.,No.`)])
  expect(await wins()).toEqual([undefined, undefined, undefined, 0, 0])
  expect((await judge()).parts[0]).toMatchObject({ total: 4, reused: 1 })
  expect(await wins()).toEqual([2, 1, 0, 0, 0])
})
