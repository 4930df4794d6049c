import { expect, test } from 'vitest'
import { allot } from './allot'

test('rounds are equally large, and share the sources with several raters evenly', () => {
  const design = { seed: 3, ratersPerItem: 3, lean: { share: 0.15 }, rounds: { count: 4 } }
  const allotted = allot(80, design)
  const inRound = (round) => allotted.filter((each) => each.round === round)
  expect([1, 2, 3, 4].map((round) => inRound(round).length)).toEqual([20, 20, 20, 20])
  expect([1, 2, 3, 4].map((round) => inRound(round).filter(({ raters }) => raters === 3).length)).toEqual([3, 3, 3, 3])
  expect(allot(80, design)).toEqual(allotted)
  expect(allot(80, { ...design, seed: 4 })).not.toEqual(allotted)
})

test('without a lean design or rounds, every source gets all raters at once', () => {
  expect(allot(2, { seed: 1, ratersPerItem: 7 })).toEqual([1, 2].map(() => ({ raters: 7, round: 1 })))
})
