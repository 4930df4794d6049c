import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import { outcomeOf, roundsState } from '@/lib/reports/words/assisted'
import { count, listOf, signed } from '@/lib/stats/format'
import { Headers, More } from '../value'
import type { AnyView } from '../view'

/** More comparisons than this would push the systems' table off the screen. */
const MOST_UNFOLDED = 6

/** What the planned looks have settled so far. */
export function RoundsCard({ view }: { view: AnyView }): ReactElement | null {
  const { rounds } = view.report
  if (!rounds) return null
  const { label, comparisons, finished, allSettled, dropped } = rounds
  const table = (
    <>
      <Table label="Comparisons of the rounds">
        <Headers left={['Comparison', 'Outcome']} right={['Difference', 'Sources']} />
        <tbody>
          {comparisons.map((comparison, at) => (
            <tr key={at}>
              <th scope="row">
                {comparison.a} <span className="text-muted font-normal">against</span> {comparison.b}
              </th>
              <td>
                <Badge tone={comparison.settledIn === null ? 'plain' : 'good'}>{outcomeOf(comparison, rounds)}</Badge>
              </td>
              <td className="number">{comparison.difference === null ? '–' : signed(comparison.difference)}</td>
              <td className="number">{count(comparison.sources)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="text-muted border-t px-5 py-3 text-xs">
        These outcomes hold errors at 5% across all rounds and comparisons. The other tests on these pages do not allow
        for having looked before, so report these.
      </p>
    </>
  )
  return (
    <Card
      flush
      className="overflow-hidden"
      title={allSettled ? `The answer on ${label} is in` : `Rounds on ${label}`}
      description={`${roundsState(rounds)}${dropped.length > 0 ? ` No longer rated: ${listOf(dropped.map(({ system }) => system))}.` : ''}`}
    >
      {finished > 0 && (comparisons.length > MOST_UNFOLDED ? <More summary="Every comparison">{table}</More> : table)}
    </Card>
  )
}
