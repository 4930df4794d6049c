import type { MetricColumn } from '../../ratings/evaluation'
import { areaUnderCurve } from '../../stats/area-under-curve'
import type { Resampling } from '../../stats/bootstrap'
import { ROUNDING, withoutInterval } from '../../stats/estimate'
import { ShareTally } from '../../stats/share-tally'
import type { CategoryReport, LabelJudge, Separation } from '../kind-reports'
import { resampledSums } from '../nominal-agreement'
import { judgeLabels } from './judge-labels'
import { shareOf, type Labelling } from './labelled-texts'

/** Each metric against the labels: as one more rater if it answers with labels, and else by how its scores part them. */
export function labelMetrics(
  labelling: Labelling,
  metrics: MetricColumn[],
  resampling: Resampling,
): Pick<CategoryReport, 'labelJudges' | 'separations'> {
  const [labelJudges, separations]: [LabelJudge[], Separation[]] = [[], []]
  for (const metric of metrics) {
    const labelsOf = judgeLabels(metric, labelling.labels)
    const said = labelling.texts.map(({ unit }) => labelsOf(unit))
    // A judge of another question has words that are none of these labels, and a score has other numbers.
    const answersThis = said.some((answer) => answer?.length) && (metric.words || !said.includes(null))
    if (answersThis) labelJudges.push(judgeOf(metric.name, said, labelling, resampling))
    else if (!metric.words) separations.push(...separationsOf(metric, labelling, resampling.resamples > 0))
  }
  return { labelJudges, separations }
}

function judgeOf(
  metric: string,
  said: (number[] | null | undefined)[],
  { answers, texts }: Labelling,
  resampling: Resampling,
): LabelJudge {
  const places = new Map(answers.map((answer, place) => [answer.join(), place]))
  const judged = texts.flatMap(({ source, values }, at) => {
    const labels = said[at]
    if (labels === undefined) return []
    const answer = labels ? places.get(labels.join()) : undefined
    return [{ source, values, answer, hit: values.filter((value) => value === answer).length / values.length }]
  })

  const accuracy = new ShareTally()
  for (const { source, hit } of judged) accuracy.add(source, hit)
  const [kappa] = resampledSums(
    judged,
    2 + 2 * answers.length,
    resampling,
    ({ values, answer, hit }, add) => {
      add(0, 1)
      add(1, hit)
      if (answer !== undefined) add(2 + 2 * answer, 1)
      for (const value of values) add(3 + 2 * value, 1 / values.length)
    },
    (sums) => {
      const chance = answers.reduce((sum, _, at) => sum + sums[2 + 2 * at] * sums[3 + 2 * at], 0) / sums[0] ** 2
      return [
        1 - chance > ROUNDING ? (sums[1] / sums[0] - chance) / (1 - chance) : { reason: 'every answer was the same' },
      ]
    },
  )
  const unknown = said.filter((labels) => labels === null).length
  return { metric, n: judged.length, unknown, accuracy: accuracy.estimate(resampling.resamples > 0), kappa }
}

function separationsOf({ name, values }: MetricColumn, labelling: Labelling, withIntervals: boolean): Separation[] {
  const texts = labelling.texts.filter(({ unit }) => !Number.isNaN(values[unit]))
  const scores = texts.map(({ unit }) => values[unit])
  const areaOf = areaUnderCurve(
    scores,
    texts.map(({ source }) => source),
    withIntervals,
  )
  return labelling.labels.map((label, number) => {
    const shares = texts.map((text) => shareOf(text, number))
    const total = shares.reduce((sum, share) => sum + share, 0)
    const mean = total > 0 ? shares.reduce((sum, share, at) => sum + share * scores[at], 0) / total : null
    const auc = texts.length > 0 ? areaOf(shares) : withoutInterval({ reason: 'no rated text has a score' })
    return { metric: name, label, n: texts.length, mean, auc }
  })
}
