import type { Evaluation, RatedSpan } from '../../ratings/evaluation'
import { NOBODY_OVERLAPS } from '../../stats/agreement-totals'
import type { Resampling } from '../../stats/bootstrap'
import type { AnsweredUnit } from '../answered-units'
import type { Errors } from '../kind-reports'
import { nominalAlpha, resampledSums } from '../nominal-agreement'

/** For each number of raters, how many characters of one side exactly that many marked. The place of 0 stays empty. */
function charactersByRaters(answers: RatedSpan[][], side: RatedSpan['side']): number[] {
  const edges = answers
    .flatMap((spans, rater) =>
      spans
        .filter((span) => span.side === side && span.end > span.start)
        .flatMap(({ start, end }) => [
          { at: start, rater, step: 1 },
          { at: end, rater, step: -1 },
        ]),
    )
    .sort((a, b) => a.at - b.at)
  const [characters, depth] = [Array<number>(answers.length + 1).fill(0), answers.map(() => 0)]
  let [marking, from] = [0, 0]
  for (const { at, rater, step } of edges) {
    if (marking > 0) characters[marking] += at - from
    // A rater's own marks may overlap, and still mark a character once.
    marking += Number(depth[rater] + step > 0) - Number(depth[rater] > 0)
    depth[rater] += step
    from = at
  }
  return characters
}

/** Do raters mark the same characters? Severities and categories play no part, nor do errors without a place. */
export function markAgreement(
  { units, ratings }: Evaluation,
  answered: AnsweredUnit[],
  resampling: Resampling,
): Errors['agreement'] {
  const texts = answered.filter(({ rows }) => rows.length > 1)
  if (texts.length === 0) {
    const none = { value: null, ...NOBODY_OVERLAPS, n: 0 }
    return { alpha: none, overlap: none }
  }
  const withOutput = texts.filter(({ unit }) => units[unit].output !== undefined).length
  const slot = { characters: 0, marked: 1, disagreement: 2, markedAnywhere: 3, confirmed: 4 }
  const [alpha, overlap] = resampledSums(
    texts,
    Object.keys(slot).length,
    resampling,
    ({ unit, rows }, add) => {
      const { output } = units[unit]
      const answers = rows.map((row) => ratings.detail[row]?.spans ?? [])
      const m = answers.length
      if (output !== undefined) add(slot.characters, m * [...output].length)
      for (const side of ['output', 'source'] as const) {
        charactersByRaters(answers, side).forEach((characters, raters) => {
          add(slot.markedAnywhere, characters * raters)
          add(slot.confirmed, (characters * raters * (raters - 1)) / (m - 1))
          if (side === 'source' || output === undefined) return
          add(slot.marked, characters * raters)
          add(slot.disagreement, (2 * characters * raters * (m - raters)) / (m - 1))
        })
      }
    },
    ([characters, marked, disagreement, markedAnywhere, confirmed]) => [
      withOutput === 0
        ? { reason: 'the outputs themselves are not known' }
        : nominalAlpha(
            [marked, characters - marked],
            disagreement,
            `${marked > 0 ? 'every' : 'no'} character was marked in the outputs with two raters`,
          ),
      markedAnywhere > 0 ? confirmed / markedAnywhere : { reason: 'nothing was marked in the texts with two raters' },
    ],
  )
  return { alpha: { ...alpha, n: withOutput }, overlap: { ...overlap, n: texts.length } }
}
