import type { AnalysisOptions } from '../ratings/analysis-options'
import type { Evaluation } from '../ratings/evaluation'
import { counts } from './criterion-panel'
import { answerKey } from './judged-pairs'

/** One row of each answer. An answer to a comparison has a row for every text on its screen, and counts once. */
export function answerRows(evaluation: Evaluation): Int32Array {
  const { criteria, ratings } = evaluation
  const seen = new Set<string>()
  const isNew = (key: string) => !seen.has(key) && Boolean(seen.add(key))
  return ratings.unit
    .map((_, row) => row)
    .filter((row) => criteria[ratings.criterion[row]].kind !== 'comparison' || isNew(answerKey(evaluation, row)))
}

export function leavesRatingsOut(evaluation: Evaluation, options: AnalysisOptions): boolean {
  const counted = counts(evaluation, options)
  return evaluation.ratings.unit.some((_, row) => !counted(row))
}
