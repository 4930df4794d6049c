import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { SystemName } from '@/app/_ui/system-color'
import type { ComparisonReport, HeadToHead } from '@/lib/analysis/kind-reports'
import { inPercent } from '@/lib/reports/words/kinds'
import { count, estimate, percent, pValue } from '@/lib/stats/format'
import { HeatMap, type HeatCell } from '../charts/heat-map'
import { IntervalChart } from '../charts/interval-chart'
import { LikertChart } from '../charts/likert-chart'
import { AgainstOthers, RanksAndGroups } from '../system-tests'
import { Value } from '../value'
import { chosen, type View } from '../view'
import { StandingsTable } from './comparison-standings'
import { CriterionLine, mostCovered, MOST_SYSTEMS_DRAWN, Opens, textsOf } from './parts'

export function ComparisonSystems({ view }: { view: View<ComparisonReport> }): ReactElement {
  const { criterion, colors, note } = view
  const { label } = criterion
  const systems = mostCovered(criterion.systems, MOST_SYSTEMS_DRAWN)
  const strength = systems.at(0)?.strength
  const noStrengths = strength?.value === null ? strength.reason : undefined
  const measure = noStrengths ? 'bestWorst' : 'strength'
  const outcomes = ['lost', ...(systems.some(({ ties }) => ties > 0) ? ['tied'] : []), 'won']
  return (
    <>
      <CriterionLine view={view} />
      <div className="grid gap-5 lg:grid-cols-2">
        <Card
          title={noStrengths ? 'Best-worst scores' : 'Strengths'}
          description={
            noStrengths
              ? `With 95% intervals. Bradley-Terry strengths are undefined: ${noStrengths}.`
              : 'With 95% intervals. A system that is 1 above another wins 73% of their pairs.'
          }
        >
          <IntervalChart
            title={`${label}: ${noStrengths ? 'best-worst scores' : 'strengths'}`}
            caption={`Each system’s ${noStrengths ? 'best-worst score' : 'Bradley-Terry strength'}, with its 95% interval over sources.`}
            note={note}
            zero
            axis={noStrengths ? '100 (wins − losses) / pairs' : 'Bradley-Terry strength (log odds)'}
            digits={noStrengths ? 1 : 2}
            rows={systems.flatMap(({ system, [measure]: result }) =>
              result.value === null
                ? []
                : [{ label: system, ...result, color: colors.get(system), href: textsOf(view, { system }) }],
            )}
          />
        </Card>
        <Card title="Wins and losses" description="How each system’s pairs ended. A bar opens its texts.">
          <LikertChart
            title={`${label}: wins and losses`}
            caption="The share of its pairs that each system lost, tied and won."
            note={note}
            bins={outcomes.map((outcome) => ({ label: outcome }))}
            rows={systems.map(({ system, wins, ties, losses }) => ({
              label: system,
              counts: outcomes.length > 2 ? [losses, ties, wins] : [losses, wins],
              hrefs: outcomes.map((outcome) => textsOf(view, { system, label: outcome })),
            }))}
          />
        </Card>
      </div>
      {criterion.comparisons.length > 0 && <HeadToHeadCards view={view} />}
    </>
  )
}

function seenFrom(system: string, test: HeadToHead): HeadToHead {
  if (test.a === system) return test
  const { a, b, wins, losses, winRate, ci } = test
  return { ...test, a: b, b: a, wins: losses, losses: wins, winRate: 1 - winRate, ci: ci && [1 - ci[1], 1 - ci[0]] }
}

function HeadToHeadCards({ view }: { view: View<ComparisonReport> }): ReactElement {
  const { criterion, query, colors, note } = view
  const { label, comparisons, systems } = criterion
  const names = systems.filter(({ rank }) => rank).map(({ system }) => system)
  const rateOf = ({ winRate, ci }: HeadToHead) => inPercent({ value: winRate, ci })
  const pairsOf = ({ a, b, sources }: HeadToHead) => textsOf(view, { system: a, against: sources > 0 ? b : undefined })
  const cells = comparisons
    .flatMap((test) => [test, seenFrom(test.b, test)])
    .map((test): HeatCell => {
      const lead = 2 * test.winRate - 1
      return {
        row: names.indexOf(test.a),
        column: names.indexOf(test.b),
        strength: test.significant ? Math.sign(lead) * 0.25 + 0.75 * lead : 0,
        text: test.test === 'indirect' ? `(${percent(test.winRate)})` : percent(test.winRate),
        title: `${test.a} against ${test.b}: ${estimate(rateOf(test), 1)} percent, p ${pValue(test.pHolm)}`,
        href: pairsOf(test),
      }
    })
  const indirect = comparisons.some(({ test }) => test === 'indirect')
    ? ' A rate in brackets is predicted from the strengths, since the two hardly met.'
    : ''
  const found = comparisons.filter(({ significant }) => significant).length
  const focus = chosen(query.system, names)

  return (
    <>
      <Card
        flush
        title="Head to head"
        description={`${count(found)} of the ${count(comparisons.length)} differences are significant: tests over sources, with Holm’s correction, at 5%. A cell is how often its row beat its column, and grey if that could be chance.${indirect}`}
      >
        <div className="px-5 pb-5">
          <HeatMap
            title={`${label}: head to head`}
            caption={`How often the row’s system beat the column’s, a tie counting as a half. Grey is not significant, with Holm’s correction at 5%.${indirect}`}
            note={note}
            rows={names}
            columns={names}
            cells={cells}
            ends={['Row loses', 'wins']}
          />
        </div>
        <RanksAndGroups>
          <StandingsTable view={view} label="Ranks and groups" systems={systems} />
        </RanksAndGroups>
      </Card>
      <AgainstOthers
        view={view}
        focus={focus}
        systems={names}
        figures={['Win rate (%)', 'Wins–ties–losses', 'Sources']}
      >
        {comparisons
          .filter(({ a, b }) => a === focus || b === focus)
          .map((test) => seenFrom(focus, test))
          .map((test) => (
            <tr key={test.b}>
              <th scope="row">
                <Opens href={pairsOf(test)}>
                  <SystemName name={test.b} color={colors.get(test.b)} />
                </Opens>
              </th>
              <td className="space-x-1">
                <Badge tone={!test.significant ? 'plain' : test.winRate > 0.5 ? 'info' : 'warn'}>
                  {!test.significant ? 'could be chance' : test.winRate > 0.5 ? 'better' : 'worse'}
                </Badge>
                {test.test === 'indirect' && (
                  <Badge title="They hardly met, so their Bradley-Terry strengths are compared.">indirect</Badge>
                )}
              </td>
              <td className="number">
                <Value of={rateOf(test)} digits={1} />
              </td>
              <td className="number">{[test.wins, test.ties, test.losses].map(count).join('–')}</td>
              <td className="number">{count(test.sources)}</td>
              <td className="number">{pValue(test.p)}</td>
              <td className="number">{pValue(test.pHolm)}</td>
            </tr>
          ))}
      </AgainstOthers>
    </>
  )
}
