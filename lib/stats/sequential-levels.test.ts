import { expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { normalCdf, normalQuantile } from './normal'
import { sequentialLevels } from './sequential-levels'

it('gives a single look all of alpha, and a first look what has been spent by then', () => {
  expect(sequentialLevels([1], 0.05)[0]).toBeCloseTo(0.05, 6)
  expect(sequentialLevels([0.25, 1], 0.05)[0]).toBeCloseTo(0.05 / 16, 6)
})

it('lets a random walk cross at some look as often as alpha says', () => {
  const shares = [0.2, 0.3, 0.7, 1]
  const levels = sequentialLevels(shares, 0.05)
  const random = seededRandom('looks')
  const crosses = () => {
    let sum = 0
    return shares.some((share, look) => {
      sum += Math.sqrt(share - (shares[look - 1] ?? 0)) * normalQuantile(random())
      return 2 * normalCdf(-Math.abs(sum) / Math.sqrt(share)) < levels[look]
    })
  }
  expect(Array.from({ length: 100_000 }, crosses).filter(Boolean).length / 100_000).toBeCloseTo(0.05, 2.5)
})
