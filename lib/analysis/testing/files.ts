import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { expect } from 'vitest'
import { upload } from '../../formats/testing/uploads'
import { analysisOptions, type AnalysisOptions } from '../../ratings/analysis-options'
import type { Evaluation } from '../../ratings/evaluation'
import { readRatings, type RatingOptions } from '../../ratings/files/read-ratings'
import { analyze } from '../analyze'

export const ratingsOf = (lines: string[], options?: RatingOptions) =>
  readRatings(upload('ratings.csv', lines.join('\n')), options)

export const reportOf = (evaluation: Evaluation, options: Partial<AnalysisOptions> = {}) =>
  analyze(evaluation, analysisOptions.parse({ resamples: 0, ...options }))

export const bytesOf = (pieces: AsyncIterable<string | Uint8Array>): Promise<Buffer> => buffer(Readable.from(pieces))

/** For `toEqual`: the same structure, with every number allowed its rounding error. */
export function nearly(value: unknown, digits = 9): unknown {
  if (typeof value === 'number') return expect.closeTo(value, digits)
  if (Array.isArray(value)) return value.map((each) => nearly(each, digits))
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, nearly(each, digits)]))
}
