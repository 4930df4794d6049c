import { expect, it } from 'vitest'
import { axisOf, countBins } from './histogram'

it('spans the scores in round steps, and counts every pair once', () => {
  const column = [0.9351, 0.94, 0.97, 1, null]
  const axis = axisOf(column, false)!
  expect(axis).toEqual({ low: 0.934, high: 1, step: 0.002, digits: 3 })
  const filled = countBins(column, Uint8Array.of(0, 1, 1, 0, 0), axis).flatMap((bin, at) =>
    bin.all ? [[at, bin.kept]] : [],
  )
  expect(filled).toEqual([
    [0, 0],
    [3, 1],
    [18, 1],
    [32, 0],
  ])
})

it('copes with equal scores, and with none', () => {
  expect(countBins([1, 1], Uint8Array.of(1, 1), axisOf([1, 1], false)!)).toEqual([{ all: 2, kept: 2 }])
  expect(axisOf([null], false)).toBeUndefined()
})
