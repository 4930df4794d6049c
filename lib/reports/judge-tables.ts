import type { Leaning } from '../analysis/judge-report'
import type { ScaleResults } from '../analysis/report'
import { metricLabel } from './words/metric-label'
import { figure, headed, namingRows, whole, WITH_INTERVALS, type Cell, type Table } from './table'
import { ALT_TEST, biasUnits, judgesOf, JUDGES_TITLE, ratersBeaten, shownBias, verdictOf } from './words/judges'
import { directed } from './words/systems'

const entriesOf = (report: ScaleResults) =>
  report.allCriteria.flatMap((criterion) =>
    judgesOf(criterion).map((judge) => ({ judge, names: [directed(criterion), metricLabel(report, judge.judge)] })),
  )

export function judgesTable(report: ScaleResults): Table {
  const entries = entriesOf(report)
  const epsilon = entries.length > 0 ? `, with epsilon ${entries[0].judge.epsilon}` : ''
  const hidden = report.allCriteria.some(({ judges }) => judges?.some(({ namedFor }) => namedFor))
  const reasons = new Set(
    entries.flatMap(({ judge, names }) =>
      judge.reason ? ` ${names[1]} was not tested on ${names[0]}: ${judge.reason}.` : [],
    ),
  )
  return {
    title: JUDGES_TITLE,
    caption: `The alt-test (Calderon, Reichart and Dror 2025)${epsilon}. ${ALT_TEST} The advantage is how often the judge matches the others at least as well as a rater; n counts texts or pairs with two raters or more.${hidden ? ' A judge whose name holds a criterion’s is shown only for that criterion.' : ''}${[...reasons].slice(0, 10).join('')}`,
    columns: [
      { header: 'Criterion' },
      namingRows('Judge'),
      ...headed('Verdict', 'Raters beaten', 'Winning rate', 'Advantage', 'n'),
    ],
    rows: entries.map(({ judge, names }) => [
      ...names,
      verdictOf(judge),
      ...(judge.passes === null
        ? [null, null, null, null]
        : [ratersBeaten(judge), figure(judge.winningRate), figure(judge.advantage), whole(judge.n)]),
    ]),
  }
}

const measureWords = {
  points: 'On a scale, it is the judge’s answer less the raters’ mean.',
  wins: 'In a comparison, it is the percentage of wins that the judge gives a text less that of the raters.',
  agreement:
    'For categories, it is the percentage of answers in which the judge agrees with a rater less that of another rater.',
}

export function judgeBiasTable(report: ScaleResults): Table {
  const entries = entriesOf(report).flatMap(({ judge: { bias }, names }) => (bias ? [{ bias, names }] : []))
  const measures = [...new Set(entries.map(({ bias }) => measureWords[bias.measure]))]
  return {
    title: 'Bias of the judges',
    caption: `How far each judge departs from the raters${WITH_INTERVALS}. ${measures.join(' ')} A system’s bias is beyond that on all texts, and that of longer texts is against the shorter ones. Systems are tested with Holm’s correction, at 5%.`,
    explains: { intervals: WITH_INTERVALS },
    columns: [{ header: 'Criterion' }, namingRows('Judge'), ...headed('On', 'Bias', 'Significant')],
    rows: entries.flatMap(({ bias, names }) => {
      const row = (on: string, leaning?: Leaning): Cell[][] =>
        leaning
          ? [
              [
                ...names,
                on,
                { ...shownBias(leaning, bias), digits: biasUnits[bias.measure].digits },
                leaning.significant ? 'yes' : 'no',
              ],
            ]
          : []
      return [
        ...row('All texts', bias.overall),
        ...row('Longer texts', bias.length),
        ...bias.systems.flatMap((each) => row(each.system, each)),
      ]
    }),
  }
}
