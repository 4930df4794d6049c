import type { AnalysisOptions } from '../../ratings/analysis-options'
import { publishCriterion, publishedComparison, type RatedCriterion } from '../../ratings/criterion'
import type { Evaluation, MetricColumn } from '../../ratings/evaluation'
import type { Resampling } from '../../stats/bootstrap'
import { ShareTally } from '../../stats/share-tally'
import { fewestAndMost } from '../answered-units'
import { leavesRatingsOut } from '../count-answers'
import { judgedPairs, type JudgedPair } from '../judged-pairs'
import type { ComparisonReport, Preference } from '../kind-reports'
import { agreeingShares, countedShare, tallyOf } from '../nominal-agreement'
import { metricChoice, preferredScore } from './metric-choice'
import { codedPairs, hasTwoRaters, pairAgreement } from './pair-agreement'
import { standings } from './standings'

/** Every statistic of a criterion on which raters compared outputs. */
export function analyzeComparison(
  evaluation: Evaluation,
  criterion: number,
  options: AnalysisOptions,
  resampling: Resampling,
): ComparisonReport {
  const { name, ...wording } = publishedComparison.parse(publishCriterion(evaluation.criteria[criterion]))
  const { units, raters, metrics } = evaluation
  const withIntervals = resampling.resamples > 0
  const { answers, pairs, systemPairs } = judgedPairs(evaluation, criterion, options)
  const coded = codedPairs(pairs, units.length)
  const ratersOfPairs = coded.map((pair) => new Set(pair.raters).size)

  const [firstChosen, ownFirstChosen] = [new ShareTally(), raters.map(() => new ShareTally())]
  for (const { source, rater, outcome, placed } of pairs) {
    if (!placed || outcome === 0.5) continue
    firstChosen.add(source, outcome)
    ownFirstChosen[rater].add(source, outcome)
  }
  const noFirst = pairs.some(({ placed }) => placed) ? 'no pair was decided' : 'the order on the screen is not known'
  const agreeing = agreeingShares(coded, raters, resampling)
  const answersOf = tallyOf(answers.map(({ rater }) => rater))
  const all = leavesRatingsOut(evaluation, options) && judgedPairs(evaluation, criterion, { excluded: 'include' })

  return {
    criterion: name,
    ...wording,
    sample: {
      sources: new Set(pairs.map(({ source }) => source)).size,
      units: new Set(pairs.flatMap(({ first, second }) => [first, second])).size,
      raters: answersOf.size,
      ratings: answers.length,
      pairableSources: new Set(coded.filter(hasTwoRaters).map(({ source }) => source)).size,
      ratersPerUnit: fewestAndMost(ratersOfPairs),
      pairs: pairs.length,
      selfPairs: pairs.filter(({ first, second }) => first === second).length,
      repeatedPairs: coded.reduce((sum, { values }, at) => sum + values.length - ratersOfPairs[at], 0),
      unshownTies: systemPairs.filter(({ rater }) => rater === undefined).length,
    },
    lead: 'alpha-nominal',
    agreement: pairAgreement(coded, resampling),
    ...standings(systemPairs, withIntervals),
    firstChosen: countedShare(firstChosen, resampling, noFirst),
    raters: [...answersOf]
      .sort(([a], [b]) => a - b)
      .map(([rater, ratings]) => ({
        rater: raters[rater].name,
        ratings,
        agreeing: agreeing[rater],
        firstChosen: countedShare(ownFirstChosen[rater], resampling, noFirst),
      })),
    preferences: metrics
      .filter(({ values, words }) => !words || values.some((value) => !Number.isNaN(value)))
      .map((metric) => preferenceOf(metric, evaluation.criteria[criterion], pairs, withIntervals)),
    ...(all && {
      withExcluded: {
        agreement: pairAgreement(codedPairs(all.pairs, units.length), resampling),
        systems: standings(all.systemPairs, withIntervals).systems,
      },
    }),
  }
}

function preferenceOf(
  metric: MetricColumn,
  criterion: RatedCriterion,
  pairs: JudgedPair[],
  withInterval: boolean,
): Preference {
  const choiceOf = metricChoice(metric, criterion)
  const tally = new ShareTally()
  let ties = 0
  for (const { source, first, second, outcome } of pairs) {
    const choice = choiceOf(first, second)
    if (outcome === 0.5 || first === second || Number.isNaN(choice)) continue
    ties += Number(choice === 0.5)
    tally.add(source, 1 - Math.abs(choice - outcome))
  }
  const accuracy = tally.estimate(withInterval, 'no decided pair has a score for both texts')
  return { metric: metric.name, prefers: preferredScore(metric, criterion), n: tally.n, ties, accuracy }
}
