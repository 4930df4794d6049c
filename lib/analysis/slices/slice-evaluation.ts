import type { Evaluation, MetricColumn, Unit } from '../../ratings/evaluation'
import type { Slice } from '../criterion-panel'

function keepScores(column: MetricColumn, kept: number[]): MetricColumn {
  const { values, words, counts } = column
  const sliced = { ...column, values: Float64Array.from(kept, (unit) => values[unit]) }
  if (words) sliced.words = kept.map((unit) => words[unit])
  if (counts) {
    const { width } = counts
    const own = new Float64Array(kept.length * width)
    kept.forEach((unit, at) => own.set(counts.values.subarray(unit * width, (unit + 1) * width), at * width))
    sliced.counts = { width, values: own }
  }
  return sliced
}

function keepTexts({ units, metrics }: Pick<Evaluation, 'units' | 'metrics'>, belongs: (unit: Unit) => boolean) {
  const kept = [...units.keys()].filter((unit) => belongs(units[unit]))
  return { kept, units: kept.map((unit) => units[unit]), metrics: metrics.map((column) => keepScores(column, kept)) }
}

/** Some of an evaluation's texts, rated or not, with their ratings and scores. */
export function sliceEvaluation(whole: Evaluation, belongs: (unit: Unit) => boolean): Slice {
  const { ratings } = whole
  const { kept, units, metrics } = keepTexts(whole, belongs)
  const placeOf = new Int32Array(whole.units.length).fill(-1)
  kept.forEach((unit, at) => (placeOf[unit] = at))
  const rows = ratings.unit.map((_, row) => row).filter((row) => placeOf[ratings.unit[row]] >= 0)
  const pool = whole.pool && keepTexts(whole.pool, belongs)
  return {
    ...whole,
    whole,
    units,
    metrics,
    ratings: {
      criterion: rows.map((row) => ratings.criterion[row]),
      rater: rows.map((row) => ratings.rater[row]),
      unit: rows.map((row) => placeOf[ratings.unit[row]]),
      score: Float64Array.from(rows, (row) => ratings.score[row]),
      detail: Array.from(rows, (row) => ratings.detail[row]),
    },
    pool: pool && pool.units.length > 0 ? { ...whole.pool, units: pool.units, metrics: pool.metrics } : undefined,
  }
}
