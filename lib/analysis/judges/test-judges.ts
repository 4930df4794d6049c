import { ParaPanelError } from '@/core/error'
import { USUAL_EPSILON, type AnalysisOptions } from '../../ratings/analysis-options'
import type { RatedCriterion } from '../../ratings/criterion'
import type { Evaluation, MetricColumn } from '../../ratings/evaluation'
import { altTest } from '../../stats/alt-test'
import { listOf } from '../../stats/format'
import type { JudgeReport } from '../judge-report'
import { judgeBias } from './judge-bias'
import { judgedCases } from './judged-cases'

/** The columns that were named as judges. It refuses a name that is none. */
export function namedJudges({ metrics }: Evaluation, names: string[]): MetricColumn[] {
  return [...new Set(names)].map((name) => {
    const column = metrics.find((metric) => metric.name === name)
    if (column) return column
    const problem = `There are no scores named “${name}” to test as a judge.`
    const known = metrics.map((metric) => `“${metric.name}”`)
    if (known.length > 0) throw new ParaPanelError('invalid', `${problem} There are ${listOf(known, 30)}.`)
    throw new ParaPanelError('invalid', problem, [], {
      form: 'Add a file of scores first.',
      command: 'Give the judge’s answers with --scores FILE.',
    })
  })
}

/** Whether this is ParaPanel's own judge, set up for a question of this form. Its signature says how it was set up. */
function answersLike(criterion: RatedCriterion, { name, signature = '', words }: MetricColumn): boolean {
  if (name !== 'llm-judge') return false
  const scale = /\|scale:([^|]+)/.exec(signature)?.[1]
  if (criterion.kind === 'scale') return !words && (!signature || scale === `${criterion.min}..${criterion.max}`)
  return criterion.kind === 'category' ? Boolean(words) : signature.includes(`|kind:${criterion.kind}`)
}

const inWords = (name: string) =>
  ` ${name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `

/** Files often hold a column per judge and criterion, such as gpt-4o_fluency. */
function otherCriterionIn(judge: string, criteria: RatedCriterion[], own: number): string | undefined {
  const named = criteria.filter(({ name }) => inWords(judge).includes(inWords(name)))
  return named.includes(criteria[own]) ? undefined : named[0]?.name
}

/** The alt-test and the bias of each judge on one criterion. Undefined if there is no judge to test. */
export function testJudges(
  evaluation: Evaluation,
  criterion: number,
  options: AnalysisOptions,
): JudgeReport[] | undefined {
  const { criteria, metrics, raters, units } = evaluation
  const { judge: names, epsilon = USUAL_EPSILON } = options
  const judges = names?.length
    ? namedJudges(evaluation, names)
    : metrics.filter((metric) => answersLike(criteria[criterion], metric))
  if (judges.length === 0) return undefined

  const casesOf = judgedCases(evaluation, criterion, options)
  return judges.map((column): JudgeReport => {
    const unknown = { winningRate: null, advantage: null, passes: null, n: 0, raters: [], untested: 0, strays: 0 }
    const entry = {
      judge: column.name,
      ...unknown,
      epsilon,
      namedFor: otherCriterionIn(column.name, criteria, criterion),
    }
    const found = casesOf(column)
    if ('reason' in found) return { ...entry, ...found }
    const { measure, cases, strays } = found
    const test = altTest(
      cases,
      measure === 'points' ? 'distance' : 'match',
      epsilon,
      measure === 'wins' ? 'pairs' : 'texts',
    )
    const named = 'reason' in test ? [] : test.raters.map((each) => ({ ...each, rater: raters[each.rater].name }))
    return { ...entry, ...test, raters: named, strays, bias: judgeBias(units, found) }
  })
}
