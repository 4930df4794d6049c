import Link from 'next/link'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { Pager } from '@/app/_ui/pager'
import { Table } from '@/app/_ui/table'
import { count, fixed } from '@/lib/stats/format'
import { IntervalChart } from '../charts/interval-chart'
import { Headers, Value } from '../value'
import { linkTo, numberIn, raterName, type View } from '../view'

const PAGE = 50

/** Each rater's bias and agreement with the others, the least agreeing first. */
export function RatersCard({ view }: { view: View }): ReactElement {
  const { report, criterion, query, note } = view
  const offset = Math.max(0, numberIn(query.offset) ?? 0)
  const raters = criterion.raters
    .toSorted((a, b) => (a.correlation.value ?? 2) - (b.correlation.value ?? 2))
    .slice(offset, offset + PAGE)
  const withKappa = !criterion.decimals
  const facts = new Map(report.raters.map((rater) => [rater.name, rater]))
  const textsOf = (rater: string) => linkTo(view, 'texts', { criterion: criterion.criterion, rater, sort: 'disputed' })
  const biases = raters.flatMap(({ rater, bias }) =>
    bias.value === null ? [] : [{ label: rater, ...bias, href: textsOf(rater) }],
  )

  return (
    <div className="grid items-start gap-5 lg:grid-cols-5">
      <Card
        flush
        className="lg:col-span-3"
        title="Each rater and the others"
        description={`The correlation is with the others’ mean on the same texts${withKappa ? ', and kappa is their mean quadratic kappa with each other rater' : ''}. The least agreeing comes first.`}
      >
        <Table label="Raters">
          <Headers left={['Rater']} right={['Ratings', 'Mean', 'Correlation', ...(withKappa ? ['Kappa'] : [])]} />
          <tbody>
            {raters.map(({ rater, ratings, mean, correlation, kappa }) => (
              <tr key={rater} className="*:py-1.5!">
                <th scope="row" className="space-x-2">
                  <Link prefetch={false} href={textsOf(rater)} className="wrap-anywhere hover:underline">
                    {raterName(view, rater)}
                  </Link>
                  {raterName(view, rater) !== rater && (
                    <span className="text-muted text-xs font-normal" title="The pseudonym in charts and exports">
                      {rater}
                    </span>
                  )}
                  {facts.get(rater)?.simulated && <Badge tone="warn">simulated</Badge>}
                  {facts.get(rater)?.member && <Badge>project member</Badge>}
                  {facts.get(rater)?.excluded !== undefined && <Badge tone="bad">excluded</Badge>}
                </th>
                <td className="number">{count(ratings)}</td>
                <td className="number">{mean !== null && fixed(mean)}</td>
                {[correlation, ...(withKappa ? [kappa] : [])].map((result, at) => (
                  <td key={at} className="number">
                    <Value of={result} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </Table>
        <Pager page={{ offset, limit: PAGE, total: criterion.raters.length }} query={query} />
      </Card>
      {biases.length > 0 && (
        <Card
          className="lg:col-span-2"
          title="Strict and lenient raters"
          description="With 95% intervals. “z per rater” takes this out of the means."
        >
          <IntervalChart
            title={`${criterion.label}: bias of raters`}
            caption="Each rater’s mean distance from the others, with 95% intervals."
            note={note}
            zero
            axis={`Points above the others on the same texts${criterion.lowerIsBetter ? ' (stricter)' : ''}`}
            rows={biases.sort((a, b) => b.value - a.value)}
          />
        </Card>
      )}
    </div>
  )
}
