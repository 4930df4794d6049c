import { expect, it, vi } from 'vitest'
import { seededRandom } from '@/core/random'
import { shuffleUntilCoherent } from './shuffle-until-coherent'

const sentences = ['a', 'b', 'c', 'd', 'e']

it('stops at a new order whose COH is at least one half', async () => {
  const score = async (pairs: [string, string][]) => pairs.map(([first, second]) => Number(first < second))
  for (let seed = 0; seed < 30; seed++) {
    const { order, note } = await shuffleUntilCoherent(sentences, { score, tries: 50, random: seededRandom(seed) })
    expect(note).toBeUndefined()
    expect(order.toSorted()).toEqual([0, 1, 2, 3, 4])
    expect(order).not.toEqual([0, 1, 2, 3, 4])
    expect(order.filter((sentence, at) => sentence < order[at + 1]).length).toBeGreaterThanOrEqual(2)
  }
})

it('gives up after its tries, says so, and scores no pair twice', async () => {
  const score = vi.fn(async (pairs: [string, string][]) => pairs.map(() => 0))
  const { note } = await shuffleUntilCoherent(sentences, { score, tries: 30, random: seededRandom(1) })
  expect(note).toContain('30 tries')
  const asked = score.mock.calls.flatMap(([pairs]) => pairs.map(String))
  expect(new Set(asked).size).toBe(asked.length)
})
