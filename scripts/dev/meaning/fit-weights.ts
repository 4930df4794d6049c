import { mean, sampleCovariance, standardDeviation, sum } from 'simple-statistics'
import type { Signals, Weights } from '@/inference/metrics/meaning/signals'

export interface FittingSet {
  rated: boolean
  examples: { signals: Signals; kept: number }[]
}

/**
 * Where the weights of the standardised signals start, and what they are drawn back to: the three models count alike,
 * and the rules a little. A few small data sets cannot know all the text that the score will meet.
 */
const PRIOR: Signals = {
  weakerEntailment: 0.4,
  strongerEntailment: 0.4,
  noContradiction: 0.2,
  cosine: 1,
  bertScore: 1,
  factsKept: 0.2,
  rolesKept: 0.2,
  attributionKept: 0.2,
}
const PULL = 0.05
const STEPS = 5000
const NAMES = Object.keys(PRIOR) as (keyof Signals)[]

const dot = (a: number[], b: number[]) => sum(a.map((value, i) => value * b[i]))

/**
 * The weights, none negative, with the highest mean correlation within the sets. Each set has its own scale and its
 * own raters, so only its order is trusted here.
 */
function direction(sets: { columns: number[][]; kept: number[] }[]): number[] {
  const moments = sets.map(({ columns, kept }) => ({
    between: columns.map((a) => columns.map((b) => sampleCovariance(a, b))),
    withKept: columns.map((a) => sampleCovariance(a, kept) / Math.sqrt(sampleCovariance(kept, kept))),
  }))
  let weights = NAMES.map((name) => PRIOR[name])
  for (let step = 0; step < STEPS; step++) {
    const slopes = moments.map(({ between, withKept }) => {
      const spread = between.map((row) => dot(row, weights))
      const [variance, covariance] = [dot(spread, weights), dot(withKept, weights)]
      return withKept.map((own, i) => (own - (covariance * spread[i]) / variance) / Math.sqrt(variance))
    })
    weights = weights.map((weight, i) => {
      return Math.max(0, weight + 0.2 * (mean(slopes.map((slope) => slope[i])) - PULL * (weight - PRIOR[NAMES[i]])))
    })
  }
  return weights
}

/** The logistic curve from a sum to the rating that people give, with each set counting alike. */
function curve(sets: { sums: number[]; kept: number[] }[]): { slope: number; bias: number } {
  let [slope, bias] = [0, 0]
  for (let step = 0; step < STEPS; step++) {
    const errors = sets.map(({ sums, kept }) => sums.map((x, i) => kept[i] - 1 / (1 + Math.exp(-slope * x - bias))))
    slope += 0.1 * mean(errors.map((own, set) => dot(own, sets[set].sums) / own.length))
    bias += 0.1 * mean(errors.map((own) => mean(own)))
  }
  return { slope, bias }
}

/** All sets decide how much each signal counts. Only the rated ones decide what a score means. */
export function fitWeights(sets: FittingSet[]): Weights {
  const all = NAMES.map((name) => sets.flatMap(({ examples }) => examples.map(({ signals }) => signals[name])))
  const [centres, spreads] = [all.map((values) => mean(values)), all.map((values) => standardDeviation(values) || 1)]
  const tables = sets.map(({ rated, examples }) => {
    const rows = examples.map(({ signals }) => NAMES.map((name, i) => (signals[name] - centres[i]) / spreads[i]))
    return {
      rated,
      rows,
      columns: NAMES.map((_, i) => rows.map((row) => row[i])),
      kept: examples.map(({ kept }) => kept),
    }
  })
  const standard = direction(tables)
  const { slope, bias } = curve(
    tables
      .filter(({ rated }) => rated)
      .map(({ rows, kept }) => ({ sums: rows.map((row) => dot(row, standard)), kept })),
  )
  const weights = standard.map((weight, i) => Number(((slope * weight) / spreads[i]).toPrecision(4)))
  return {
    bias: Number((bias - dot(weights, centres)).toFixed(4)),
    weights: Object.fromEntries(NAMES.map((name, i) => [name, weights[i]])) as Signals,
  }
}
