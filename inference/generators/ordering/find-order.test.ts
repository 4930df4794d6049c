import { expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { countMoves, findOrder, orderWorth } from './find-order'

const range = (size: number) => [...Array(size).keys()]
const permutations = (items: number[]): number[][] =>
  items.length === 0
    ? [[]]
    : items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]))

it.each([
  [[0, 1, 2, 3], 0],
  [[1, 2, 3, 0], 1],
  [[2, 3, 0, 1], 2],
  [[3, 2, 1, 0], 3],
])('counts the moves that make %j', (order, moves) => expect(countMoves(order)).toBe(moves))

it('finds the best allowed order of a short document', () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seededRandom(seed)
    const size = 2 + (seed % 5)
    const links = range(size).map(() => range(size).map(() => 2 * random()))
    const problem = { links, openings: range(size).map(random), moves: 1 + Math.floor(random() * (size - 1)) }
    const allowed = permutations(range(size)).filter((order) => countMoves(order) >= problem.moves)
    const best = Math.max(...allowed.map((order) => orderWorth(order, problem)))
    expect(orderWorth(findOrder(problem, random), problem)).toBeCloseTo(best, 9)
  }
})

it('keeps each of 50 sentences once, moves enough, and follows the edges', () => {
  const random = seededRandom(1)
  const links = range(50).map((from) => range(50).map((to) => (to === from + 1 || random() < 0.15 ? 2 : 0)))
  const problem = { links, openings: range(50).map(() => 0), moves: 25 }
  const order = findOrder(problem, random)
  expect(order.toSorted((a, b) => a - b)).toEqual(range(50))
  expect(countMoves(order)).toBeGreaterThanOrEqual(25)
  expect(orderWorth(order, problem) / 2).toBeGreaterThanOrEqual(47)
})
