import { describe, expect, it } from 'vitest'
import { kindsCoverage } from './testing/kinds-coverage'

// Few studies tell only the average; the full run, statistic by statistic, is in docs/measurements.md.
describe('in simulated studies of comparisons, labels and error spans', () => {
  const average = (shares: Map<string, number>, part: string) => {
    const own = [...shares].filter(([name]) => name.includes(part)).map(([, share]) => share)
    return own.reduce((sum, share) => sum + share) / own.length
  }

  it.each([
    ['all', 120, ['comparison', 'one label', 'several labels', 'spans']],
    ['baseline', 300, ['comparison']],
  ] as const)('intervals hold the truth, and tests keep their level, when %s meet', (meetings, studies, kinds) => {
    const trial = { studies, resamples: 100, truthSources: 10_000, seed: 1 }
    const { covered, rejected } = kindsCoverage({ sources: 80, systems: [0, 0, 0], meetings }, trial)
    for (const kind of kinds) {
      expect(average(covered, kind), kind).toBeGreaterThanOrEqual(0.92)
      expect(average(covered, kind), kind).toBeLessThanOrEqual(0.98)
    }
    expect(average(rejected, 'two systems')).toBeGreaterThan(0.025)
    expect(average(rejected, 'two systems')).toBeLessThan(0.08)
  })
})
