import { ParaPanelError } from '@/core/error'
import type { AnalysisOptions } from '../../ratings/analysis-options'
import { byName, type Evaluation } from '../../ratings/evaluation'
import type { Interval } from '../../stats/estimate'
import { listOf } from '../../stats/format'
import { holm } from '../../stats/holm'
import type { Assistance } from '../assisted-report'
import { MOST_SYSTEMS_TESTED, SIGNIFICANCE } from '../compare-systems'
import { isScale, type CriterionReport, type Notice } from '../report'
import { assistCriterion, LEAST_SOURCES, type AssistedCriterion } from './assist-criterion'
import { collectPool } from './collect-pool'
import { listVerdicts, type Verdict } from './list-verdicts'
import { isWeighted } from './sampling-notices'

export interface Assisted {
  criteria: CriterionReport[]
  assistance?: Assistance
  notices: Notice[]
}

/** Scores that were asked for must exist. Those of a study's design may have been removed since. */
function findScores({ metrics, about }: Evaluation, asked: string[] | undefined) {
  const names = [...new Set(asked ?? about.study?.assist)].filter(Boolean).sort(byName)
  const numeric = metrics.filter(({ values }) => values.some(Number.isFinite))
  const lacking = names.filter((name) => !numeric.some((metric) => metric.name === name))
  const unknown = lacking.filter((name) => !about.study?.assist?.includes(name))
  if (unknown.length > 0) {
    const choices =
      numeric.length > 0
        ? `The scores are ${listOf(
            numeric.map(({ name }) => name),
            30,
          )}.`
        : 'Add scores of the rated and the unrated texts first.'
    throw new ParaPanelError(
      'invalid',
      `The rated texts have no numbers called “${unknown[0]}” to assist with. ${choices}`,
    )
  }
  return { scores: names.flatMap((name) => numeric.filter((metric) => metric.name === name)), lacking, names }
}

/** The systems with the most ratings, as many as are tested. */
function mainSystems(verdicts: Verdict[][]): string[] {
  const sizes = new Map<string, number>()
  for (const own of verdicts) for (const { system } of own) sizes.set(system, (sizes.get(system) ?? 0) + 1)
  return [...sizes.keys()]
    .sort((a, b) => sizes.get(b)! - sizes.get(a)! || byName(a, b))
    .slice(0, MOST_SYSTEMS_TESTED)
    .sort(byName)
}

function rangeOf(report: CriterionReport, { normalize }: AnalysisOptions): Interval {
  if (!isScale(report) || normalize === 'unit') return [0, 1]
  return normalize === 'z' ? [-Infinity, Infinity] : report.scale
}

function withEstimates(report: CriterionReport, estimates: AssistedCriterion): CriterionReport {
  if (!isScale(report) && report.kind !== 'comparison') return report
  const tests = report.comparisons.flatMap(({ a, b }, at) => {
    const test = estimates.difference(a, b)
    return test ? [{ at, ...test }] : []
  })
  const corrected = holm(tests.map(({ p }) => p))
  const differences = new Map(
    tests.map(({ at, ...test }, place) => [
      at,
      { ...test, pHolm: corrected[place], significant: corrected[place] < SIGNIFICANCE },
    ]),
  )
  return {
    ...report,
    systems: report.systems.map((system) => ({ ...system, assisted: estimates.mean(system.system) })),
    comparisons: report.comparisons.map((comparison, at) => ({ ...comparison, assisted: differences.get(at) })),
  } as CriterionReport
}

/** Puts estimates that also use the scores of unrated texts beside the plain ones, which stay as they are. */
export function assist(evaluation: Evaluation, options: AnalysisOptions, criteria: CriterionReport[]): Assisted {
  const { study } = evaluation.about
  const notices: Notice[] = []
  const say = (text: string) => notices.push({ kind: 'assisted', text })
  const { scores, lacking, names } = findScores(evaluation, options.assist)
  if (evaluation.ratings.unit.length === 0) return { criteria, notices }
  if (lacking.length > 0) say(`The rated texts have no scores of ${listOf(lacking)}, which the design names to assist.`)
  if (scores.length === 0) return { criteria, notices }
  if (study?.sampling === 'unknown') {
    say('There are no assisted estimates, because the sources were drawn with chances that are not known.')
    return { criteria, notices }
  }

  const pooled = evaluation.pool?.metrics.some(
    ({ name, values }) => names.includes(name) && values.some(Number.isFinite),
  )
  if (isWeighted(evaluation) && !pooled) {
    say(
      'There are no assisted estimates, because a sample with unequal chances needs the scores of its whole data set.',
    )
    return { criteria, notices }
  }

  const placeOf = ({ criterion }: CriterionReport) => evaluation.criteria.findIndex(({ name }) => name === criterion)
  const verdicts = criteria.map((report) => listVerdicts(evaluation, placeOf(report), options))
  const rated = new Set(verdicts.flatMap((own) => own.map(({ unit }) => unit)))
  const collected = collectPool(
    evaluation,
    scores.map(({ name }) => name),
    mainSystems(verdicts),
    rated,
  )
  const outcomes = criteria.map((report, at) =>
    verdicts[at].length > 0 ? assistCriterion(collected, verdicts[at], rangeOf(report, options)) : undefined,
  )
  const labelsWith = (outcome: string) => criteria.filter((_, at) => outcomes[at] === outcome).map(({ label }) => label)
  const reasons = {
    'few-sources': `they need ${LEAST_SOURCES} rated sources or more`,
    'no-pool': 'every scored text was rated. They need a pool: the scores of further texts, which nobody rated',
  }
  for (const [outcome, reason] of Object.entries(reasons)) {
    const labels = labelsWith(outcome)
    if (labels.length > 0) say(`There are no assisted estimates for ${listOf(labels)}, because ${reason}.`)
  }
  if (criteria.every(({ kind }) => kind === 'category' || kind === 'text')) {
    say('There are no assisted estimates, because they are made only for scales, error spans and comparisons.')
  }

  const done = criteria.flatMap((report, at) => (typeof outcomes[at] === 'object' ? [{ report, ...outcomes[at] }] : []))
  if (done.length === 0) return { criteria, notices }
  const unlike = scores.filter((_, at) => done.some(({ unlike }) => unlike.includes(at))).map(({ label }) => label)
  if (unlike.length > 0) {
    notices.push({
      kind: 'not-random',
      text: `The rated texts look like no random sample of the scored ones: they differ in ${listOf(unlike, 3)} by more than chance explains. Unless they were drawn at random, neither the assisted nor the plain estimates hold for the whole pool.`,
    })
  }
  const planned = [...new Set(study?.assist)].sort(byName)
  const named = !study ? 'unknown' : JSON.stringify(planned) === JSON.stringify(names) ? 'before-launch' : 'later'
  if (named === 'later') {
    say(
      `The assisting scores were chosen after the launch${planned.length > 0 ? `, when the design named ${listOf(planned)}` : ''}. Trying several and keeping the best makes the intervals too narrow, so say so when you report them.`,
    )
  }
  return {
    criteria: criteria.map((report, at) =>
      typeof outcomes[at] === 'object' ? withEstimates(report, outcomes[at]) : report,
    ),
    assistance: {
      scores: scores.map(({ name, label }) => ({ name, label })),
      named,
      pool: { sources: collected.pool.sources, outputs: collected.pool.source.length },
      doubtful: unlike.length > 0,
      criteria: done.map(({ report: { criterion, label, sample }, of, gain }) => ({
        criterion,
        label,
        of,
        ratings: sample.ratings,
        worth: Math.round(sample.ratings * gain),
      })),
    },
    notices,
  }
}
