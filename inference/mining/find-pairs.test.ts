import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { searchPairs } from './find-pairs'
import { unitVector } from './testing/word-models'

const dimensions = 50
const random = seededRandom('clusters')
const noise = (scale: number) => Array.from({ length: dimensions }, () => scale * (random() - 0.5))
// One cluster is far larger than the number of neighbours that the index is first asked for.
const rows = [60, ...Array<number>(150).fill(3)].flatMap((size) => {
  const centre = noise(1)
  return Array.from({ length: size }, () => unitVector(noise(0.26).map((value, at) => value + centre[at])))
})
const vectors = { dimensions, data: Float32Array.from(rows.flatMap((row) => [...row])) }
const threshold = 0.935
const expected = rows.flatMap((a, first) =>
  rows.flatMap((b, second) =>
    first < second && a.reduce((sum, value, at) => sum + value * b[at], 0) >= threshold ? [`${first}-${second}`] : [],
  ),
)
const found = async (search: 'exact' | 'approximate') =>
  (await searchPairs(vectors, { threshold, search })).map(({ first, second }) => `${first}-${second}`)

describe('searchPairs', () => {
  it('finds exactly the pairs that comparing all of them finds', async () => {
    expect(expected.length).toBeGreaterThan(500)
    expect((await found('exact')).toSorted()).toEqual(expected.toSorted())
  })

  it('finds nearly all through the index, and no others', async () => {
    const pairs = await found('approximate')
    expect(pairs.filter((pair) => !expected.includes(pair))).toEqual([])
    expect(new Set(pairs).size).toBeGreaterThan(0.99 * expected.length)
  })

  it('copes with a single vector', async () => {
    expect(await searchPairs({ dimensions, data: rows[0] }, { threshold, search: 'approximate' })).toEqual([])
  })
})
