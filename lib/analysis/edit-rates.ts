import { countTer, scoreTer } from '@/inference/metrics/lexical/ter'
import { isUnspacedLanguage, isUnspacedText, spaceCharacters } from '@/inference/text/unspaced'
import type { RatedCriterion } from '../ratings/criterion'
import type { Evaluation, Ratings } from '../ratings/evaluation'

const isCorrection = (criterion: RatedCriterion) => criterion.kind === 'text' && criterion.correction

/** The report and each page of texts ask for the same rates, and aligning is slow. */
const known = new WeakMap<Ratings, Ratings>()

/** Gives each correction a score: its TER, with the original output as the reference. */
export function withEditRates(evaluation: Evaluation): Evaluation {
  const { criteria, units, ratings, about } = evaluation
  if (!criteria.some(isCorrection)) return evaluation
  const rate = (score: number, row: number) => {
    const { output } = units[ratings.unit[row]]
    if (!isCorrection(criteria[ratings.criterion[row]]) || output === undefined || !Number.isNaN(score)) return score
    const unspaced = about.lang ? isUnspacedLanguage(about.lang) : isUnspacedText(output)
    const [corrected, original] = [ratings.detail[row]?.text ?? '', output].map(unspaced ? spaceCharacters : String)
    const { counts } = countTer(corrected, [original])
    return counts ? scoreTer(counts) : NaN
  }
  if (!known.has(ratings)) known.set(ratings, { ...ratings, score: ratings.score.map(rate) })
  return { ...evaluation, ratings: known.get(ratings)! }
}

/** Whether each answer gives its text a number: a rating, a penalty, or after `withEditRates`, a correction's TER. */
export function hasNumbers({ criteria, ratings }: Evaluation, criterion: number): boolean {
  const { kind } = criteria[criterion]
  if (!isCorrection(criteria[criterion])) return kind === 'scale' || kind === 'spans'
  return ratings.score.every((score, row) => ratings.criterion[row] !== criterion || !Number.isNaN(score))
}
