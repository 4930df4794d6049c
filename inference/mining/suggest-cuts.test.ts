import { describe, expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { passesCuts } from './cuts'
import { suggestCuts, wilson } from './suggest-cuts'

const metrics = ['meaning', 'overlap', 'noise', 'missing']

/** Simulated pairs that are good with a probability that depends on their scores. */
function simulate(count: number, chance: (meaning: number, overlap: number) => number, seed = 'sample') {
  const random = seededRandom(seed)
  return Array.from({ length: count }, () => {
    const scores = { meaning: random(), overlap: random(), noise: random(), missing: null }
    return { scores, good: random() < chance(scores.meaning, scores.overlap) }
  })
}

describe('suggestCuts', () => {
  it('finds cuts that hold on fresh pairs, and estimates how well', () => {
    const chance = (meaning: number, overlap: number) => (meaning > 0.4 && overlap < 0.7 ? 0.95 : 0.15)
    const { cuts, heldOut } = suggestCuts(simulate(300, chance), metrics, 0.85)!
    expect(cuts.map(({ metric }) => metric).toSorted()).toEqual(['meaning', 'overlap'])
    const fresh = simulate(5000, chance, 'fresh').filter(({ scores }) => passesCuts(scores, cuts))
    const share = fresh.filter(({ good }) => good).length / fresh.length
    expect(share).toBeGreaterThan(0.82)
    expect(fresh.length / 5000).toBeGreaterThan(0.38)
    expect(share).toBeGreaterThan(heldOut.ci![0])
    expect(share).toBeLessThan(heldOut.ci![1])
  })

  it('shows by cross-validation that cuts fitted to noise do not hold', () => {
    const { sample, heldOut } = suggestCuts(
      simulate(200, () => 0.55),
      metrics,
      0.65,
    )!
    expect(sample.good / sample.kept).toBeGreaterThan(0.65)
    expect(heldOut.good / heldOut.kept).toBeLessThan(0.65)
  })

  it('suggests no cut where none is needed, and nothing where none would do', () => {
    expect(
      suggestCuts(
        simulate(50, () => 1),
        metrics,
        0.9,
      )?.cuts,
    ).toEqual([])
    expect(
      suggestCuts(
        simulate(50, () => 0.1),
        metrics,
        0.9,
      ),
    ).toBeUndefined()
  })

  it("gives Wilson's interval", () => {
    expect([-1.96, 1.96].map((z) => wilson({ good: 8, kept: 10 }, z))).toEqual([
      expect.closeTo(0.4902, 4),
      expect.closeTo(0.9433, 4),
    ])
  })
})
