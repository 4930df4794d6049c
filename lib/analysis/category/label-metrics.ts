import type { MetricColumn } from '../../ratings/evaluation'
import { areaUnderCurve } from '../../stats/area-under-curve'
import type { Resampling } from '../../stats/bootstrap'
import { ROUNDING, withoutInterval } from '../../stats/estimate'
import { ShareTally } from '../../stats/share-tally'
import type { CategoryReport, LabelJudge, Separation } from '../kind-reports'
import { resampledSums } from '../nominal-agreement'
import { shareOf, type Labelling } from './labelled-texts'

const plain = (words: string) => words.normalize().trim().toLowerCase()

/** Each metric against the labels: as one more rater if it answers with labels, and else by how its scores part them. */
export function labelMetrics(
  labelling: Labelling,
  metrics: MetricColumn[],
  resampling: Resampling,
): Pick<CategoryReport, 'labelJudges' | 'separations'> {
  const labels = new Set(labelling.labels.map(plain))
  const isLabel = (words: string | undefined) => words !== undefined && labels.has(plain(words))
  const [labelJudges, separations]: [LabelJudge[], Separation[]] = [[], []]
  for (const metric of metrics) {
    const { values, words } = metric
    // Labels such as 0 and 1 are read as numbers.
    const said = labelling.texts.map(
      ({ unit }) => words?.[unit] ?? (Number.isNaN(values[unit]) ? undefined : String(values[unit])),
    )
    const given = said.filter((answer) => answer !== undefined)
    const answersThis = words
      ? given.some((answer) => isLabel(answer) || answer.split(/[;|,]/).every(isLabel))
      : given.length > 0 && given.every(isLabel)
    if (answersThis) labelJudges.push(judgeOf(metric.name, said, labelling, resampling))
    else if (!words) separations.push(...separationsOf(metric, labelling, resampling.resamples > 0))
  }
  return { labelJudges, separations }
}

function judgeOf(
  metric: string,
  said: (string | undefined)[],
  labelling: Labelling,
  resampling: Resampling,
): LabelJudge {
  const { labels, answers, texts } = labelling
  const numbers = new Map([plain, String].flatMap((form) => labels.map((label, at) => [form(label), at] as const)))
  const labelIn = (words: string) => numbers.get(words.trim()) ?? numbers.get(plain(words))
  const places = new Map(answers.map((answer, place) => [answer.join(), place]))
  const judged = texts.flatMap((text, at) => {
    const words = said[at]
    if (words === undefined) return []
    const parts = labelIn(words) === undefined ? words.split(/[;|,]/).map(labelIn) : [labelIn(words)]
    const known = parts.filter((label) => label !== undefined)
    const isKnown = known.length === parts.length
    const answer = isKnown ? places.get([...new Set(known)].sort((a, b) => a - b).join()) : undefined
    const hit = text.values.filter((value) => value === answer).length / text.values.length
    return [{ source: text.source, values: text.values, answer, isKnown, hit }]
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
  const unknown = judged.filter(({ isKnown }) => !isKnown).length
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
