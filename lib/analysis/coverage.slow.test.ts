import { describe, expect, it } from 'vitest'
import { detectableDifference } from '../stats/detectable-difference'
import { coverage } from './testing/coverage'
import { reportOf } from './testing/files'
import { simulate } from './testing/simulate'

// With 150 studies a true 95% comes out between 89 and 100; the full run, which tells 92 from 95, is in docs/measurements.md.
describe('in simulated studies', () => {
  const trial = { studies: 150, resamples: 120, truthSources: 15_000, seed: 1 }
  const average = (shares: Map<string, number>, kind: string) => {
    const own = [...shares].filter(([name]) => name.startsWith(kind)).map(([, share]) => share)
    return own.reduce((sum, share) => sum + share) / own.length
  }

  it('intervals hold the truth about 95 times in 100, and tests reject a true null about 5', () => {
    const { covered, rejected } = coverage({ sources: 100, systems: [0, 0, 0] }, trial)
    for (const kind of ['agreement', 'mean', 'output']) {
      expect(average(covered, kind), kind).toBeGreaterThanOrEqual(0.92)
      expect(average(covered, kind), kind).toBeLessThanOrEqual(0.98)
    }
    for (const kind of ['systems: S', 'metrics']) {
      expect(average(rejected, kind), kind).toBeGreaterThan(0.015)
      expect(average(rejected, kind), kind).toBeLessThan(0.095)
    }
  })

  it('the difference that a pilot calls detectable is found about four times in five', () => {
    const resultsOf = (sources: number, gap: number, seed: number) =>
      reportOf({ ...simulate({ sources, systems: [gap / 2, -gap / 2] }, seed), metrics: [] }).criteria[0]
    const pilot = resultsOf(10_000, 0.3, -1)
    const detectable = detectableDifference(pilot.spread!, { sources: 100, ratersPerItem: 3, systems: 2 })!
    const gap = (0.3 * detectable) / pilot.comparisons[0].difference
    const found = Array.from({ length: 200 }, (_, seed) => resultsOf(100, gap, seed).comparisons[0].significant).filter(
      Boolean,
    )
    expect(found.length / 200).toBeGreaterThan(0.7)
    expect(found.length / 200).toBeLessThan(0.9)
  })
})
