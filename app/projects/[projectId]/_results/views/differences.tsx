import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { SystemName } from '@/app/_ui/system-color'
import { Table } from '@/app/_ui/table'
import type { Comparison } from '@/lib/analysis/report'
import { gain, meanDigits, meanScale } from '@/lib/reports/words/systems'
import { count, fixed, interval, pValue, range, signed } from '@/lib/stats/format'
import { HeatMap, type HeatCell } from '../charts/heat-map'
import { AgainstOthers, RanksAndGroups } from '../system-tests'
import { Headers, Value } from '../value'
import { chosen, here, linkTo, type View } from '../view'

/** A test as seen from one of its two systems. */
function seenFrom(system: string, test: Comparison): Comparison {
  if (test.a === system) return test
  const { a, b, difference, ci, effect, wins, losses, sources } = test
  const turned = { a: b, b: a, difference: -difference, effect: effect && -effect, wins: losses, losses: wins }
  return { ...test, ...turned, ci: [-ci[1], -ci[0]], sources: { ...sources, a: sources.b, b: sources.a } }
}

function effectInWords(effect: number): string {
  const size = Math.abs(effect)
  return size >= 0.8 ? 'large' : size >= 0.5 ? 'medium' : size >= 0.2 ? 'small' : 'negligible'
}

export function Differences({ view }: { view: View }): ReactElement {
  const { report, criterion, query, colors, note } = view
  const { comparisons } = criterion
  const tested = criterion.systems.filter(({ rank }) => rank)
  const names = tested.map(({ system }) => system)
  const digits = meanDigits(report, criterion)
  const largest = Math.max(...comparisons.map(({ difference }) => Math.abs(difference)))
  const cells = comparisons.flatMap((test) =>
    [test.a, test.b].map((system): HeatCell => {
      const { a, b, difference, ci, pHolm, significant } = seenFrom(system, test)
      return {
        row: names.indexOf(a),
        column: names.indexOf(b),
        strength: significant
          ? Math.sign(gain(criterion, difference)) * (0.3 + (0.7 * Math.abs(difference)) / largest)
          : 0,
        text: signed(difference, digits),
        title: `${a} against ${b}: ${signed(difference, digits)} ${interval(ci, digits)}, p ${pValue(pHolm)}`,
        href: `${here(view, { system: a })}#tests`,
      }
    }),
  )
  const focus = chosen(query.system, names)
  const found = comparisons.filter(({ significant }) => significant).length

  return (
    <>
      <Card
        flush
        title="Which differences are real?"
        description={`${count(found)} of the ${count(comparisons.length)} differences are significant: t-tests over sources, with Holm’s correction, at 5%. A cell is its row’s mean less its column’s, and grey if that could be chance.${criterion.lowerIsBetter ? ' Lower is better, so a negative cell is in the row’s favour.' : ''}`}
      >
        <div className="px-5 pb-5">
          <HeatMap
            title={`${criterion.label}: differences`}
            caption={`The row’s mean rating less the column’s, with ratings ${meanScale({ ...view.report, criteria: [criterion] })}. Grey is not significant: t-tests with Holm’s correction, at 5%.`}
            note={note}
            rows={names}
            columns={names}
            cells={cells}
            ends={['Row is worse', 'better']}
          />
        </div>
        <RanksAndGroups>
          <Table label="Ranks and groups">
            <Headers left={['System', 'Rank', 'Groups']} right={['Mean', 'Sources']} />
            <tbody>
              {tested.map(({ system, rank, groups, mean, ci, sources }) => (
                <tr key={system}>
                  <th scope="row">
                    <SystemName name={system} color={colors.get(system)} />
                  </th>
                  <td className="tabular-nums">{rank && range(rank)}</td>
                  <td>{groups?.join(' ')}</td>
                  <td className="number">
                    <Value of={{ value: mean, ci }} digits={digits} />
                  </td>
                  <td className="number">{count(sources)}</td>
                </tr>
              ))}
            </tbody>
          </Table>
        </RanksAndGroups>
      </Card>
      <AgainstOthers
        view={view}
        focus={focus}
        systems={names}
        description="The effect is the difference in standard deviations. Wins, ties and losses count the sources that both were rated on."
        figures={['Difference', 'Effect', 'Wins–ties–losses']}
      >
        {comparisons
          .filter(({ a, b }) => a === focus || b === focus)
          .map((test) => seenFrom(focus, test))
          .map(({ b, test, difference, ci, effect, wins, ties, losses, p, pHolm, significant }) => (
            <tr key={b}>
              <th scope="row">
                <a
                  href={linkTo(view, 'texts', { system: b, criterion: criterion.criterion })}
                  className="hover:underline"
                >
                  <SystemName name={b} color={colors.get(b)} />
                </a>
              </th>
              <td className="space-x-1">
                <Badge tone={!significant ? 'plain' : gain(criterion, difference) > 0 ? 'info' : 'warn'}>
                  {!significant ? 'could be chance' : gain(criterion, difference) > 0 ? 'better' : 'worse'}
                </Badge>
                {test === 'unpaired' && (
                  <Badge title="They share too few sources, so Welch’s test compares different ones.">unpaired</Badge>
                )}
              </td>
              <td className="number">
                <Value of={{ value: difference, ci }} digits={digits} />
              </td>
              <td className="number">
                {effect !== null && fixed(effect)}{' '}
                <span className="text-muted text-xs">
                  {effect === null ? 'undefined: nothing varies' : effectInWords(effect)}
                </span>
              </td>
              <td className="number">{[wins, ties, losses].join('–')}</td>
              <td className="number">{pValue(p)}</td>
              <td className="number">{pValue(pHolm)}</td>
            </tr>
          ))}
      </AgainstOthers>
    </>
  )
}
