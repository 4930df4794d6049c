import { expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { ComparisonChooser, orderForSeat } from './choose-comparisons'

/** Each source's screens, as the names of their systems. */
function choose(systems, size, settings, sources = 200) {
  const chooser = new ComparisonChooser(size, settings, seededRandom('test'))
  const outputs = [...systems].map((system) => ({ systems: [system] }))
  return Array.from({ length: sources }, () =>
    chooser.screensOf(outputs).map((screen) => screen.map(({ systems }) => systems[0])),
  )
}

const pairsIn = (screen) => screen.flatMap((a, at) => screen.slice(at + 1).map((b) => [a, b].sort().join('')))
const tally = (keys) => [
  ...keys.reduce((counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1), new Map()).values(),
]
const spread = (counts) => Math.max(...counts) - Math.min(...counts)

it.each([
  [2, 15],
  [4, 4],
  [6, 1],
])('lets all pairs of a source meet on screens of %i', (size, most) => {
  for (const screens of choose('ABCDEF', size, {}, 20)) {
    expect(new Set(screens.flatMap(pairsIn)).size).toBe(15)
    expect(screens.length).toBeLessThanOrEqual(most)
    expect(screens.map((screen) => new Set(screen).size)).toEqual(screens.map(() => size))
  }
})

it.each([
  [2, 1],
  [2, 4],
  [3, 2],
  [4, 1],
])('evens out meetings and places with screens of %i and %i for each source', (size, screensPerSource) => {
  const screens = choose('ABCDEFG', size, { screensPerSource }).flat()
  expect(screens).toHaveLength(200 * screensPerSource)
  const meetings = tally(screens.flatMap(pairsIn))
  expect(meetings).toHaveLength(21)
  expect(spread(meetings)).toBeLessThanOrEqual(3)
  expect(spread(tally(screens.flatMap((screen) => screen.map((system, place) => system + place))))).toBeLessThanOrEqual(
    5,
  )
})

it('puts the baseline on every screen, as often first as second', () => {
  const screens = choose('ABCD', 2, { baseline: 'C' }).flat()
  expect(tally(screens.flatMap(pairsIn))).toEqual([200, 200, 200])
  expect(screens.every((screen) => screen.includes('C'))).toBe(true)
  expect(spread(tally(screens.map((screen) => screen.join(''))))).toBeLessThanOrEqual(2)
  expect(
    choose('ABCDEF', 3, { baseline: 'C' }, 5)
      .flat()
      .every((screen) => screen.includes('C')),
  ).toBe(true)
})

it('makes no screen of a source that lacks the baseline, or has one output', () =>
  expect([choose('AB', 2, { baseline: 'C' }, 1), choose('A', 4, {}, 1)]).toEqual([[[]], [[]]]))

it.each([2, 3, 4, 5, 6])('gives each of %i outputs each place once in as many seats', (size) => {
  const outputs = [...'ABCDEF'].slice(0, size)
  const orders = outputs.map((_, seat) => orderForSeat(outputs, seat + 1))
  expect(orders[0]).toEqual(outputs)
  for (const place of outputs.keys()) expect(orders.map((order) => order[place]).sort()).toEqual(outputs)
})
