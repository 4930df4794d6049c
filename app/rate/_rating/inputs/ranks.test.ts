import { expect, test } from 'vitest'
import { extremesOf, orderOf, ranksOf, ranksOfExtremes } from './ranks'

test('a ranking skips the places that ties take, and leaves the rest open', () => {
  expect(ranksOf([[1, 3], [], [0]], 4)).toEqual([3, 1, undefined, 1])
  expect(orderOf([3, 1, undefined, 1])).toEqual([[1, 3], [0]])
})

test('the outputs between the best and the worst are answered once both are chosen', () => {
  expect(ranksOfExtremes({ worst: 0 }, 3)).toEqual([3, undefined, undefined])
  expect(ranksOfExtremes({ best: 2, worst: 0 }, 4)).toEqual([4, null, 1, null])
  expect(extremesOf([4, null, 1, null])).toEqual({ best: 2, worst: 0 })
})
