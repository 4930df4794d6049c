import { agreement } from '../../stats/agreement'
import { NOBODY_OVERLAPS } from '../../stats/agreement-totals'
import type { Resampling } from '../../stats/bootstrap'
import { withoutInterval, type Estimate } from '../../stats/estimate'
import { buildPanel } from '../../stats/panel'
import type { CategoryReport, Counted, NominalAgreement } from '../kind-reports'
import { nominalAlpha, resampledSums, tallyOf } from '../nominal-agreement'
import type { Labelling } from './labelled-texts'

/** What chance would give takes a step for every two different answers, in each resample. */
const MOST_ANSWERS_RESAMPLED = 1000

const pairable = ({ texts }: Labelling) => texts.filter(({ values }) => values.length > 1)

/** The coefficients that only ask whether two answers are the same, and for several labels, one that asks how alike. */
export function labelAgreement(labelling: Labelling, several: boolean, resampling: Resampling): NominalAgreement {
  const { labels, answers, texts } = labelling
  const panel = buildPanel(
    {
      unit: texts.flatMap(({ values }, text) => values.map(() => text)),
      rater: texts.flatMap(({ raters }) => raters),
      score: texts.flatMap(({ values }) => values),
    },
    texts.map(({ source }) => source),
    [0, Math.max(0, answers.length - 1)],
  )
  const all = agreement(panel, resampling)
  const inWords = (result: Counted): Counted => {
    if (result.value !== null) return result
    const named = (value: string) => answers[Number(value)]?.map((label) => labels[label]).join(', ') ?? ''
    const reason = result.reason
      .replace(', and the scale has no other point', '')
      .replace('the same score', 'the same answer')
      .replace(/was (\d+)$/, (_, value: string) => `was “${named(value)}”`)
    return { ...result, reason }
  }
  const names = several
    ? (['alpha-nominal', 'fleiss', 'cohen', 'percent'] as const)
    : (['alpha-nominal', 'fleiss', 'cohen', 'gwet-ac1', 'percent'] as const)
  const exact = Object.fromEntries(names.map((name) => [name, inWords(all[name])]))
  return several ? { 'alpha-masi': { ...setAlpha(labelling, resampling), n: all.percent.n }, ...exact } : exact
}

/** Passonneau's MASI (2006): Jaccard's overlap, times 2/3 if one set holds the other and 1/3 if they only cross. */
function masiDistance(a: number[], b: number[]): number {
  const shared = a.filter((label) => b.includes(label)).length
  const either = a.length + b.length - shared
  if (shared === either) return 0
  return 1 - (shared / either) * (shared === Math.min(a.length, b.length) ? 2 / 3 : 1 / 3)
}

function setAlpha(labelling: Labelling, resampling: Resampling): Estimate {
  const { answers } = labelling
  const texts = pairable(labelling)
  if (texts.length === 0) return withoutInterval(NOBODY_OVERLAPS)
  const few = answers.length <= MOST_ANSWERS_RESAMPLED
  const distancesFrom = (a: number) => Float64Array.from(answers.slice(0, a), (b) => masiDistance(answers[a], b))
  const table = few ? answers.map((_, a) => distancesFrom(a)) : undefined
  return resampledSums(
    texts,
    1 + answers.length,
    { ...resampling, resamples: few ? resampling.resamples : 0 },
    ({ values }, add) => {
      const given = tallyOf(values)
      for (const [a, ofA] of given) {
        add(1 + a, ofA)
        for (const [b, ofB] of given) add(0, (ofA * ofB * masiDistance(answers[a], answers[b])) / (values.length - 1))
      }
    },
    (sums) => {
      let [n, expected] = [0, 0]
      for (let a = 0; a < answers.length; a++) {
        if (sums[1 + a] === 0) continue
        const distances = table?.[a] ?? distancesFrom(a)
        n += sums[1 + a]
        for (let b = 0; b < a; b++) expected += 2 * sums[1 + a] * sums[1 + b] * distances[b]
      }
      return [expected > 0 ? 1 - ((n - 1) * sums[0]) / expected : { reason: 'every answer was the same' }]
    },
  )[0]
}

/** For each label, Krippendorff's alpha on whether it applies. */
export function alphaByLabel(labelling: Labelling, resampling: Resampling): Estimate[] {
  const { labels } = labelling
  const texts = pairable(labelling)
  if (texts.length === 0) return labels.map(() => withoutInterval(NOBODY_OVERLAPS))
  return resampledSums(
    texts,
    1 + 2 * labels.length,
    resampling,
    ({ values: { length: m }, chosen }, add) => {
      add(0, m)
      for (const [label, count] of chosen) {
        add(1 + 2 * label, count)
        add(2 + 2 * label, (2 * count * (m - count)) / (m - 1))
      }
    },
    (sums) =>
      labels.map((_, label) => {
        const count = sums[1 + 2 * label]
        const constant = `it was ${count > 0 ? 'always' : 'never'} chosen for a text with two raters`
        return nominalAlpha([count, sums[0] - count], sums[2 + 2 * label], constant)
      }),
  )
}

/** Where one rater chose a label, what another did: chose it too, or chose a label that the first had not. */
export function confusions(labelling: Labelling): CategoryReport['confusions'] {
  const { labels, answers } = labelling
  const cells = new Map<number, { sum: number; texts: number; latest: number }>()
  const chosenInAll = labels.map(() => 0)
  pairable(labelling).forEach(({ values, chosen }, text) => {
    for (const [label, count] of chosen) chosenInAll[label] += count
    const given = tallyOf(values)
    for (const [own, ofOwn] of given) {
      for (const [other, ofOther] of given) {
        const share = (ofOwn * (ofOther - Number(own === other))) / (values.length - 1)
        const instead = answers[other].filter((label) => !answers[own].includes(label))
        for (const a of share > 0 ? answers[own] : []) {
          for (const b of answers[other].includes(a) ? [a] : instead) {
            const { sum = 0, texts = 0, latest = -1 } = cells.get(a * labels.length + b) ?? {}
            cells.set(a * labels.length + b, { sum: sum + share, texts: texts + Number(latest !== text), latest: text })
          }
        }
      }
    }
  })
  return [...cells]
    .sort(([x], [y]) => x - y)
    .map(([cell, { sum, texts }]) => {
      const [a, b] = [Math.floor(cell / labels.length), cell % labels.length]
      return { a: labels[a], b: labels[b], n: texts, share: sum / chosenInAll[a] }
    })
}
