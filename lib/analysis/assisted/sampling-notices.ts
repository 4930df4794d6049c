import type { Evaluation } from '../../ratings/evaluation'
import { listOf, plural } from '../../stats/format'
import type { Rounds } from '../assisted-report'
import type { Notice } from '../report'

export const isWeighted = ({ units }: Evaluation): boolean => units.some(({ chance }) => chance !== undefined)

/** What a reader must know of how the rated sources came to be rated. */
export function samplingNotices(evaluation: Evaluation, rounds: Rounds | undefined): Notice[] {
  const notices: Notice[] = []
  if (isWeighted(evaluation)) {
    notices.push({
      kind: 'weighted',
      text: 'The sources were drawn with unequal chances. Means, shares, win rates and their tests weight each source by the inverse of its chance, and so estimate the whole data set’s. Agreement, correlations and counts describe the sample as it is.',
    })
  } else if (evaluation.about.study?.sampling === 'unknown') {
    notices.push({
      kind: 'unweighted',
      text: 'The sample was stratified, and its sources’ chances of being drawn were not recorded. The means describe this sample, in which rare scores are more common than in the data set. They do not estimate the data set’s means.',
    })
  }
  if (rounds?.dropped.length) {
    const who = rounds.dropped.map(
      ({ system, after, sources }) => `${system} after round ${after} (${plural(sources, 'source')})`,
    )
    notices.push({
      kind: 'dropped',
      text: `Systems dropped out once their comparisons were settled: ${listOf(who)}. Their means cover fewer sources than the others’.`,
    })
  }
  return notices
}
