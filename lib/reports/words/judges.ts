import type { JudgeBias, JudgeReport, Leaning } from '../../analysis/judge-report'
import type { CriterionReport, ScaleResults } from '../../analysis/report'
import { LEAST_CASES } from '../../stats/alt-test'
import { count, fixed, listOf, percent, plural } from '../../stats/format'
import { metricLabel } from './metric-label'

export const JUDGES_TITLE = 'Can this judge stand in for people?'

export const ALT_TEST =
  'Each rater is left out in turn, and competes with the judge in matching the other raters. The judge beats a rater if it is shown to trail them by less than epsilon, and passes if it beats at least half of them.'

/** A judge whose name says that it answered another criterion is shown only there. */
export const judgesOf = ({ judges = [] }: CriterionReport): JudgeReport[] => judges.filter(({ namedFor }) => !namedFor)

export const hasJudges = ({ allCriteria }: Pick<ScaleResults, 'allCriteria'>): boolean =>
  allCriteria.some((criterion) => judgesOf(criterion).length > 0)

export const verdictOf = ({ passes }: JudgeReport): string =>
  passes === null ? 'not tested' : passes ? 'passes' : 'fails'

export const ratersBeaten = ({ raters }: JudgeReport): string =>
  `${count(raters.filter(({ beaten }) => beaten).length)} of ${count(raters.length)}`

/** The test's authors ask for this many, since with two, each is measured against a single other. */
const ADVISED_RATERS = 3

export function readVerdict(judge: JudgeReport): string {
  const { passes, reason, raters, untested, strays } = judge
  if (passes === null) return `The test cannot be run: ${reason}.`
  const beaten = `${ratersBeaten(judge)} ${raters.length === 1 ? 'rater' : 'raters'}`
  return [
    passes
      ? `Yes, on texts like these: it beats ${beaten}.`
      : `No, these ratings do not show that it can: it beats ${beaten}, and must beat half.`,
    raters.length < ADVISED_RATERS && `With fewer than ${ADVISED_RATERS} raters tested, this is weak evidence.`,
    untested > 0 &&
      `${plural(untested, 'rater')} had fewer than ${LEAST_CASES} shared answers, and ${untested === 1 ? 'was' : 'were'} not tested.`,
    strays > 0 &&
      `${count(strays)} of its answers ${strays === 1 ? 'is' : 'are'} not among those that raters could give.`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** What a bias is counted in, and by what it is multiplied to be shown. */
export const biasUnits: Record<JudgeBias['measure'], { axis: string; times: number; digits: number }> = {
  points: { axis: 'Points above the raters’ mean', times: 1, digits: 2 },
  wins: { axis: 'Percentage points of wins above the raters’', times: 100, digits: 1 },
  agreement: { axis: 'Percentage points of agreement above a rater’s', times: 100, digits: 1 },
}

export const shownBias = ({ value, ci }: Leaning, { measure }: JudgeBias): Pick<Leaning, 'value' | 'ci'> => {
  const { times } = biasUnits[measure]
  return { value: times * value, ci: ci && [times * ci[0], times * ci[1]] }
}

/** Sentences on where a judge departs from the raters. */
export function readBias(bias: JudgeBias, lowerIsBetter?: boolean): string[] {
  const { measure, overall, systems, length } = bias
  const size = ({ value }: Leaning) =>
    measure === 'points' ? `${fixed(Math.abs(value))} points` : `${fixed(100 * Math.abs(value), 1)} percentage points`
  const isKinder = ({ value }: Leaning) => value > 0 !== (measure === 'points' && Boolean(lowerIsBetter))
  const named = (kinder: boolean) =>
    systems.filter((each) => each.significant && isKinder(each) === kinder).map(({ system }) => system)
  const [more, less] =
    measure === 'agreement' ? ['agrees with them more on', 'agrees with them less on'] : ['favours', 'is harder on']
  const singled = [
    named(true).length > 0 && `${more} ${listOf(named(true), 4)}`,
    named(false).length > 0 && `${less} ${listOf(named(false), 4)}`,
  ].filter(Boolean)
  const throughout = (leaning: Leaning) =>
    measure === 'agreement'
      ? `It agrees with a rater ${leaning.value > 0 ? 'more' : 'less'} often than another rater does, by ${size(leaning)}.`
      : `It is ${isKinder(leaning) ? 'more lenient' : 'stricter'} than the raters, by ${size(leaning)}.`
  return [
    overall?.significant && throughout(overall),
    systems.length > 0 &&
      (singled.length > 0
        ? `${overall?.significant ? 'Beyond that' : 'Compared with the raters'}, it ${singled.join(', and ')}.`
        : 'No system clearly stands out.'),
    length &&
      (length.significant
        ? `It ${isKinder(length) ? more : less} longer texts, by ${size(length)}.`
        : 'The length of a text makes no clear difference.'),
  ].filter((sentence) => typeof sentence === 'string')
}

/** For the methods paragraph. */
export function judgeMethods(report: ScaleResults): string[] {
  const tested = report.allCriteria.flatMap((criterion) =>
    judgesOf(criterion).flatMap((judge) => (judge.passes === null ? [] : [{ ...judge, label: criterion.label }])),
  )
  if (tested.length === 0) return []
  const results = tested.map(
    (judge) =>
      `${metricLabel(report, judge.judge)} ${judge.passes ? 'passed' : 'did not pass'} on ${judge.label} (winning rate ${percent(judge.winningRate!)} of ${plural(judge.raters.length, 'rater')}, advantage probability ${fixed(judge.advantage!)})`,
  )
  return [
    `We tested whether a judge can replace the raters with the alternative annotator test (Calderon, Reichart and Dror 2025), with epsilon ${tested[0].epsilon} and the Benjamini-Yekutieli correction at 5%, on the raters with at least ${LEAST_CASES} shared answers: ${results.join('; ')}.`,
  ]
}
