import { expect, it } from 'vitest'
import { fixed, percent, pValue } from './format'

it.each([
  [3.3749999999999996, '3.38'],
  [4.625, '4.63'],
  [1.005, '1.01'],
  [-3.3749999999999996, '-3.38'],
  [4.1 - 4.095, '0.01'],
  [3.374999, '3.37'],
  [-0.004, '0.00'],
  [1e300, '1e+300'],
])('shows %d as %s', (value, shown) => expect(fixed(value)).toBe(shown))

it('rounds a mean as whole-number arithmetic does, whatever error its sum has gathered', () => {
  for (let sum = 24; sum <= 120; sum++) {
    const mean = Array.from({ length: sum }).reduce<number>((total) => total + 1 / 24, 0)
    expect(Number(fixed(mean)), `${sum}/24`).toBe(Math.floor((200 * sum + 24) / 48) / 100)
  }
})

it('rounds shares and p-values by the same rule', () => {
  expect([percent(0.285), percent(0.5005, 1), pValue(0.0445)]).toEqual(['29%', '50.1%', '0.045'])
})
