import { expect, it } from 'vitest'
import type { Decoding, Row } from '../../decoding/decoder'
import { DOCUMENT_END, followSentences } from './follow-sentences'

const [start, end] = [0, 1]
const sentences = [
  [5, 6, end],
  [7, end],
  [8, end],
]

/** Steps two rows, each given as [token, parent], and tells what the model read and what it offered. */
function stepper(hideTold: boolean) {
  let read: Row[] = []
  const model: Decoding = {
    step: async ([{ rows }]) => [(read = rows).map(() => [{ token: end, logProbability: 0 }])],
  }
  const decoding = followSentences(model, [{ sentences, hideTold }], { start, end })
  return async (...rows: number[][]) => {
    const [offered] = await decoding.step([{ source: 0, rows: rows.map(([token, parent]) => ({ token, parent })) }], 1)
    return read.map(({ token, hidden = [] }, row) => [token, hidden.map(Number).join(''), offered[row][0].token])
  }
}

it('follows beams that change places, hides what each has told, and ends after the last sentence', async () => {
  const step = stepper(true)
  await step([start, 0], [start, 0])
  await step([6, 0], [8, 0])
  expect(await step([end, 1], [end, 0])).toEqual([
    [start, '0000011', end],
    [start, '1110000', end],
  ])
  await step([7, 1], [7, 0])
  expect(await step([end, 0], [9, 1])).toEqual([
    [start, '1111100', DOCUMENT_END],
    [9, '0000011', end],
  ])
})

it('hides nothing unless asked to', async () => {
  const step = stepper(false)
  await step([start, 0])
  await step([7, 0])
  expect(await step([end, 0])).toEqual([[start, '', end]])
})
