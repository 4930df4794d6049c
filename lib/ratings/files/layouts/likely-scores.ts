import { plainName } from '../../../formats/roles'
import { filledCells } from '../../../formats/sample'
import { CRITERIA } from '../../../formats/sheet-meaning'
import { contentTest } from '../score-cell'
import type { SampledSheet, ShapeOptions } from './plan'

/** The words of a header, so that `leadTime` and `lead_time` are alike. */
export const wordsOf = (header: string): string =>
  header
    .replace(/^(Input|Answer)\./, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase()

/** Numbers that go with ratings without being any. */
const OTHER_NUMBERS =
  /(^| )(id|index|time|timestamp|seconds|secs?|ms|duration|date|year|age|confidence|trust|order|position|batch|trial|round|session|length|count|version)$|^(unnamed \d+|column 1)$/

export const namesCriterion = (header: string): boolean => CRITERIA.test(plainName(header))

/** The columns besides the `taken` ones that raters could have filled with scores. */
export function likelyScores(
  { headers, sample, bookkeeping }: Pick<SampledSheet, 'headers' | 'sample' | 'bookkeeping'>,
  taken: number[],
  options: ShapeOptions,
): number[] {
  const contentOf = contentTest(options)
  return [...headers.keys()].filter((at) => {
    const header = headers[at]
    if (!header || taken.includes(at) || header.startsWith('Input.') || bookkeeping?.includes(header)) return false
    return !OTHER_NUMBERS.test(wordsOf(header)) && contentOf(filledCells(sample, at)) === 'scores'
  })
}
