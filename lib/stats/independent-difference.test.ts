import { expect, test } from 'vitest'
import { independentDifference } from './independent-difference'

test('it gives Newcombe’s (1998) interval for 56/70 less 48/80 from their Wilson intervals', () => {
  const { value, ci } = independentDifference(
    { value: 0.6, ci: [0.49045, 0.70038] },
    { value: 0.8, ci: [0.69183, 0.87695] },
  )
  expect([value, ...ci].map((each) => each.toFixed(4))).toEqual(['0.2000', '0.0524', '0.3339'])
})

test('a missing value or interval carries over', () => {
  const known = { value: 0.5, ci: [0.4, 0.6] }
  expect(independentDifference({ value: 0.25, ci: null }, known)).toEqual({ value: 0.25, ci: null })
  expect(independentDifference(known, { value: null, reason: 'every rating was 4' }).value).toBeNull()
})
