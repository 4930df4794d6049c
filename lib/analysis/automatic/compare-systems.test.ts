import { expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { compareSystems } from './compare-systems'
import { ScoreSheet } from './score-sheet'

function compare(systems: Record<string, (number[] | undefined)[]>, pool?, resamples = 1000) {
  const sheet = new ScoreSheet([{ name: 'm', label: 'M', more: 'higher', signature: 'm', pool }])
  for (const [system, amounts] of Object.entries(systems))
    for (const [source, some] of amounts.entries()) if (some) sheet.add(sheet.row(system), 0, source, some)
  return compareSystems(sheet, { baseline: 'base', resamples }).systems.map(({ scores }) => scores[0])
}
const each = (count, amounts) => Array.from({ length: count }, (_, at) => amounts(at))

test('the interval of a mean is about two standard errors wide on each side', () => {
  const [{ value, ci }] = compare({ base: each(401, (at) => [at % 2]) }, undefined, 4000)
  expect(value).toBe(200 / 401)
  expect((ci[1] - ci[0]) / 2).toBeCloseTo((1.96 * 0.5) / Math.sqrt(401), 2)
})

test('a pooled metric resamples its counts, and not its pairs’ scores', () => {
  // Long texts have few errors, so the pooled rate is near 0.02 where the mean rate is near 0.5.
  const [{ value, ci }] = compare(
    { base: each(100, (at) => [1, at % 2 ? 1 : 99]) },
    ([errors, words]) => errors / words,
  )
  expect(value).toBe(0.02)
  expect([ci[0] > 0.015, ci[1] < 0.03]).toEqual([true, true])
})

test('tests are paired, rest on the shared sources, and are corrected', () => {
  const [base, same, shifted, partial, few] = compare({
    base: each(60, (at) => [at]),
    same: each(60, (at) => [at]),
    shifted: each(60, (at) => [at + 0.1]),
    partial: each(60, (at) => (at < 20 ? [at] : undefined)),
    few: each(9, (at) => [at + 5]),
  })
  expect(base.test).toBeUndefined()
  expect(same.test).toMatchObject({ difference: 0, p: 1 })
  expect(shifted.test).toMatchObject({ p: 1 / 1001, pHolm: 3 / 1001 })
  expect(partial.test).toMatchObject({ difference: 0, n: 20, p: 1 })
  expect(few).toEqual({ value: 9, n: 9, ci: null })
})

test('equal systems are found to differ about one time in twenty', () => {
  const random = seededRandom('null')
  const noise = () => each(100, () => [random()])
  const rejected = each(400, () => compare({ base: noise(), other: noise() }, undefined, 400)[1].test.p).filter(
    (p) => p < 0.05,
  )
  expect(rejected.length / 400).toBeGreaterThan(0.025)
  expect(rejected.length / 400).toBeLessThan(0.085)
})
