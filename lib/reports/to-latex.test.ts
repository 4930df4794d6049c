import { expect, test } from 'vitest'
import { headed } from './table'
import { toLatex } from './to-latex'

const tableOf = (metrics) => ({
  title: 'Scores',
  caption: 'Means.',
  columns: headed('System', ...Array.from({ length: metrics }, (_, at) => `M${at}`)),
  rows: [['ours', ...Array.from({ length: metrics }, (_, at) => ({ value: at, ci: [10, 20], digits: 2 }))]],
})
const headersOf = (metrics) => toLatex([tableOf(metrics)], []).match(/^System.*(?= \\\\)/gm)

test('a table that would be too small to read is divided evenly, and each part names the rows', () => {
  expect(headersOf(4)).toEqual(['System & M0 & M1 & M2 & M3'])
  expect(headersOf(8)).toEqual(['System & M0 & M1 & M2 & M3', 'System & M4 & M5 & M6 & M7'])
})
