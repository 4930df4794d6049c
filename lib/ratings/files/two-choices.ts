import type { SampledSheet, ScoreColumn } from './layouts/plan'

const TWO_DIGITS = /^([0-9]),([1-9])$/

/**
 * Survey tools write two ticked boxes as "4,5", and much of Europe writes 4.5 so. Gives a test for a cell that could be
 * either. None can where semicolons separate the cells, or where another score, such as "5,5", can only be a decimal.
 */
export function commaTest({ format, sample }: SampledSheet, answers: ScoreColumn[]): (cell: string) => boolean {
  const isAscending = (cell: string) => TWO_DIGITS.test(cell) && cell[0] < cell[2]
  const isDecimal = (cell = '') => /^-?\d+,\d+$/.test(cell) && !isAscending(cell)
  const usesDecimalCommas =
    format.includes('semicolons') || sample.some((row) => answers.some(({ at }) => isDecimal(row[at])))
  return usesDecimalCommas ? () => false : isAscending
}
