import { describe, expect, it } from 'vitest'
import { allot } from '../studies/allot'
import { proposeDesign } from './propose-design'

const quality = { name: 'quality', label: 'Quality', kind: 'scale', scale: [1, 5], measured: false }
const plan = (more = {}, explained = 0) => ({
  systems: 4,
  available: 2000,
  scores: ['judge'],
  perPass: { ratings: 8, seconds: 90 },
  criteria: [{ ...quality, spread: { outputs: 0.24, noise: 0.48 }, explained }],
  ...more,
})

describe('proposeDesign', () => {
  it.each([48, 100, 600, 1200, 9999, 30_000, 100_000])('launches no more than a budget of %i ratings', (ratings) => {
    const { proposed, papers } = proposeDesign(plan(), { ratings })
    const seats = allot(proposed.sources, { ...proposed, seed: 1, lean: proposed })
    expect(8 * seats.reduce((sum, { raters }) => sum + raters, 0)).toBe(proposed.ratings)
    expect(proposed.ratings).toBeLessThanOrEqual(ratings)
    expect(proposed.ratings).toBeGreaterThan(0.9 * ratings)
    expect(seats.some(({ raters }) => raters > 1)).toBe(true)
    expect(proposed.detectable[0]).toBeLessThanOrEqual(papers.detectable[0])
  })

  it('gives hours, money and ratings that are worth the same one proposal', () => {
    const forRatings = proposeDesign(plan(), { ratings: 1600 })
    expect(forRatings.papers).toMatchObject({ sources: 66, ratersPerItem: 3, share: 1, assist: [] })
    expect(proposeDesign(plan(), { hours: 5 })).toEqual(forRatings)
    expect(proposeDesign(plan(), { money: 75, hourlyRate: 15 })).toEqual(forRatings)
  })

  it('finds the cheapest design for a difference, which is cheaper still where a pilot’s scores helped', () => {
    const { proposed, papers, note } = proposeDesign(plan(), { difference: 0.25 })
    expect(note).toBeNull()
    for (const { detectable } of [proposed, papers]) {
      expect(detectable[0]).toBeLessThanOrEqual(0.25)
      expect(detectable[0]).toBeGreaterThan(0.248)
    }
    expect(proposed.ratings).toBeLessThan(0.8 * papers.ratings)
    expect(proposeDesign(plan({}, 0.2), { difference: 0.25 }).proposed.ratings).toBeLessThan(0.8 * proposed.ratings)
  })

  it('says when the data set is too small, and then names no scores', () => {
    const { proposed, note } = proposeDesign(plan({ available: 30 }), { difference: 0.05 })
    expect(proposed).toMatchObject({ sources: 30, ratersPerItem: 10, assist: [] })
    expect(note).toMatch(/only 30 sources.*too few/)
  })

  it.each([
    [{ ratings: 40 }, 'ratings'],
    [{ money: 100 }, 'hourlyRate'],
    [{ ratings: 600, hours: 2 }, 'hours'],
    [{ difference: 0.3, criterion: 'other' }, 'criterion'],
  ])('names the field at fault in %j', (goal, path) => {
    expect(proposeDesign(plan(), goal)).toMatchObject({ path })
  })
})
