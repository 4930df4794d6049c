import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { Pager } from '@/app/_ui/pager'
import { SystemName } from '@/app/_ui/system-color'
import { Table } from '@/app/_ui/table'
import type { CategoryReport, SystemShares } from '@/lib/analysis/kind-reports'
import { inPercent } from '@/lib/reports/words/kinds'
import { count, estimate, percent, pValue } from '@/lib/stats/format'
import { HeatMap } from '../charts/heat-map'
import { IntervalChart, type IntervalRow } from '../charts/interval-chart'
import { QuerySelect } from '../query-select'
import { Headers, Value } from '../value'
import { chosen, here, numberIn, type View } from '../view'
import { CriterionLine, mostCovered, MOST_SYSTEMS_DRAWN, Opens, textsOf } from './parts'

export function CategorySystems({ view }: { view: View<CategoryReport> }): ReactElement {
  const { criterion, query, colors, note } = view
  const labels = criterion.labels.map(({ label }) => label)
  const systems = mostCovered(criterion.systems, MOST_SYSTEMS_DRAWN)
  const rowOf = ({ system, shares }: SystemShares, label: string, name: string): IntervalRow[] => {
    const share = inPercent(shares[label])
    const href = textsOf(view, { system, label })
    return share.value === null ? [] : [{ label: name, ...share, color: colors.get(system), href }]
  }
  const chart = { note, zero: true, digits: 1, axis: 'Answers with the label (%)' }
  if (systems.length === 1) {
    return (
      <>
        <CriterionLine view={view} />
        <Card title="Shares of the labels" description="With 95% intervals. A point opens its texts.">
          <IntervalChart
            {...chart}
            title={`${criterion.label}: shares`}
            caption="The percentage of answers with each label, with its 95% interval over sources."
            rows={labels.flatMap((label) => rowOf(systems[0], label, label))}
          />
        </Card>
      </>
    )
  }

  const focus = chosen(query.label, labels)
  return (
    <>
      <CriterionLine view={view} />
      <div className="grid items-start gap-5 lg:grid-cols-2">
        <Card title="Labels by system" description="The share of answers with each label. A cell opens its texts.">
          <HeatMap
            title={`${criterion.label}: labels by system`}
            caption="The percentage of each system’s answers that hold each label."
            note={note}
            rows={systems.map(({ system }) => system)}
            columns={labels}
            cells={systems.flatMap(({ system, shares }, row) =>
              labels.map((label, column) => ({
                row,
                column,
                strength: shares[label].value,
                text: percent(shares[label].value ?? 0),
                title: `${system}, ${label}: ${estimate(inPercent(shares[label]), 1)} percent`,
                href: textsOf(view, { system, label }),
              })),
            )}
            ends={['0%', '100%']}
            shades={[0, 1]}
          />
        </Card>
        <Card
          title={`“${focus}” by system`}
          description="With 95% intervals."
          actions={
            <QuerySelect
              label="Label"
              current={focus}
              options={labels.map((label) => ({ value: label, label, href: here(view, { label }) }))}
            />
          }
        >
          <IntervalChart
            {...chart}
            title={`${criterion.label}: ${focus}`}
            caption={`The percentage of each system’s answers that hold “${focus}”, with its 95% interval over sources.`}
            rows={systems.flatMap((each) => rowOf(each, focus, each.system)).sort((a, b) => b.value - a.value)}
          />
        </Card>
      </div>
      {criterion.comparisons.length > 0 && <ShareTests view={view} />}
    </>
  )
}

const PAGE = 15

function ShareTests({ view }: { view: View<CategoryReport> }): ReactElement {
  const { criterion, query, colors } = view
  const tests = criterion.comparisons.toSorted((x, y) => x.p - y.p)
  const offset = Math.max(0, numberIn(query.offset) ?? 0)
  return (
    <Card
      flush
      title="Which differences are real?"
      description={`${count(tests.filter(({ significant }) => significant).length)} of the ${count(tests.length)} differences are significant: t-tests over sources, with Holm’s correction for all labels together, at 5%. The clearest comes first.`}
    >
      <Table label="Tests">
        <Headers
          left={['Label', 'More often', 'Less often', 'Verdict']}
          right={['Difference (points)', 'p', 'p (Holm)']}
        />
        <tbody>
          {tests
            .slice(offset, offset + PAGE)
            .map(({ label, a, b, test, difference, ci, p, pHolm, significant }, at) => (
              <tr key={at} className="*:py-1.5!">
                <th scope="row">{label}</th>
                {(difference < 0 ? [b, a] : [a, b]).map((system) => (
                  <td key={system}>
                    <Opens href={textsOf(view, { system, label })}>
                      <SystemName name={system} color={colors.get(system)} />
                    </Opens>
                  </td>
                ))}
                <td className="space-x-1">
                  <Badge tone={significant ? 'info' : 'plain'}>{significant ? 'significant' : 'could be chance'}</Badge>
                  {test === 'unpaired' && (
                    <Badge title="They share too few sources, so Welch’s test compares different ones.">unpaired</Badge>
                  )}
                </td>
                <td className="number">
                  <Value
                    of={inPercent({ value: Math.abs(difference), ci: difference < 0 ? [-ci[1], -ci[0]] : ci })}
                    digits={1}
                  />
                </td>
                <td className="number">{pValue(p)}</td>
                <td className="number">{pValue(pHolm)}</td>
              </tr>
            ))}
        </tbody>
      </Table>
      <Pager page={{ offset, limit: PAGE, total: tests.length }} query={query} />
    </Card>
  )
}
