import { expect, test } from 'vitest'
import { secondsLeft } from './time-left'

const slow = { total: 100, done: 40, secondsPerUnit: 2 }
const quick = { total: 100, done: 0, secondsPerUnit: 0.1 }

test('each part counts at its own speed, and workers share the work', () => {
  expect([secondsLeft([slow, quick], 1), secondsLeft([slow, quick], 2)]).toEqual([130, 65])
})

test('a part that has not begun is taken to be like the slowest', () => {
  expect(secondsLeft([slow, quick, { total: 10, done: 0, secondsPerUnit: null }], 1)).toBe(150)
})

test('nothing is promised before a speed and every size are known', () => {
  expect(secondsLeft([{ total: 10, done: 0, secondsPerUnit: null }], 1)).toBeNull()
  expect(secondsLeft([slow, { total: null, done: 0, secondsPerUnit: null }], 1)).toBeNull()
})
