import { clsx } from 'clsx'
import { ArrowDownWideNarrow } from 'lucide-react'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { Pager } from '@/app/_ui/pager'
import { SystemName } from '@/app/_ui/system-color'
import { Table } from '@/app/_ui/table'
import type { ScaleReport, Report, SystemMean } from '@/lib/analysis/report'
import { coefficients, fitsBesideMeans, headlinesOf, readAgreement } from '@/lib/reports/words/coefficients'
import { arrowOf, directed, meanDigits, systemOrder } from '@/lib/reports/words/systems'
import type { Interval } from '@/lib/stats/estimate'
import { count, fixed, plural, range, scoreDigits } from '@/lib/stats/format'
import { Value } from '../value'
import { here, linkTo, numberIn, type AnyView } from '../view'

interface SystemsTableProps {
  view: AnyView
  label: string
  results: Pick<ScaleReport, 'agreement' | 'systems'>[]
  metrics: Report['metrics']
}

const PAGE = 30
const pinned = 'bg-surface sticky left-0 z-10'

/** Systems by criteria, with automatic scores beside them and agreement beneath. */
export function SystemsTable({ view, label, results, metrics }: SystemsTableProps): ReactElement {
  const { report, query, colors } = view
  const { criteria } = report
  const sortedBy = criteria.findIndex(({ criterion }) => criterion === query.by)
  const order = [...new Set([...systemOrder(sortedBy < 0 ? [] : [results[sortedBy]]), ...systemOrder(results)])]
  const offset = Math.min(Math.max(0, numberIn(query.offset) ?? 0), Math.max(0, order.length - 1))
  const shown = order.slice(offset, offset + PAGE)
  const columns = results.map(({ systems }) => {
    const means = shown.map((name) => systems.find(({ system }) => system === name))
    const ends = means.flatMap((mean) => (mean ? (mean.ci ?? mean.mean) : []))
    return { means, domain: [Math.min(...ends), Math.max(...ends)] as Interval }
  })
  const scores = new Map(report.systems.map(({ system, scores }) => [system, scores]))
  const digits = metrics.map(({ name }) => scoreDigits(report.systems.map((system) => system.scores[name])))
  const beneath = headlinesOf(criteria)

  return (
    <>
      <Table label={label}>
        <thead>
          <tr>
            <th scope="col" className={pinned}>
              System
            </th>
            {criteria.map(({ criterion, label, question, lowerIsBetter }, at) => (
              <th
                key={criterion}
                scope="col"
                title={question}
                aria-sort={at !== sortedBy ? undefined : lowerIsBetter ? 'ascending' : 'descending'}
                className="text-ink! min-w-36 text-sm! font-semibold!"
              >
                <Link
                  prefetch={false}
                  scroll={false}
                  href={here(view, { by: at === sortedBy ? undefined : criterion })}
                  className="inline-flex items-center gap-1 hover:underline"
                >
                  {directed({ label, lowerIsBetter })}
                  {at === sortedBy && <ArrowDownWideNarrow className="size-3.5" aria-hidden />}
                </Link>
                {lowerIsBetter && <span className="text-muted block text-xs font-normal">lower is better</span>}
              </th>
            ))}
            <th scope="col" className="number" title="Rated texts">
              n
            </th>
            {metrics.map((metric, at) => (
              <th
                key={metric.name}
                scope="col"
                title={metric.signature}
                className={clsx('px-1.5! text-right last:pr-3!', at === 0 && 'border-l')}
              >
                {metric.label}&nbsp;{arrowOf(metric)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((system, row) => {
            const sizes = columns.flatMap(({ means }) => means[row]?.n ?? [])
            return (
              <tr key={system}>
                <th scope="row" className={pinned}>
                  <div className="w-max max-w-28 wrap-anywhere sm:max-w-64">
                    <SystemName name={system} color={colors.get(system)} />
                  </div>
                </th>
                {columns.map(({ means, domain }, at) => (
                  <td key={at} className="py-1.5!">
                    <Mean view={view} criterion={criteria[at]} mean={means[row]} domain={domain} />
                  </td>
                ))}
                <td className="number text-muted">{range([Math.min(...sizes), Math.max(...sizes)])}</td>
                {metrics.map(({ name }, at) => {
                  const score = scores.get(system)?.[name] ?? null
                  return (
                    <td key={name} className={clsx('number px-1.5! last:pr-3!', at === 0 && 'border-l')}>
                      <Link prefetch={false} href={linkTo(view, 'texts', { system })} className="hover:underline">
                        {score === null ? '–' : fixed(score, digits[at])}
                      </Link>
                    </td>
                  )
                })}
              </tr>
            )
          })}
        </tbody>
        <tfoot>
          {beneath.map((name, row) => (
            <tr key={name} className={clsx('bg-page', row === 0 && 'border-t-edge/60!')}>
              <th
                scope="row"
                title={coefficients[name].method}
                className="bg-page text-muted sticky left-0 z-10 text-xs font-medium"
              >
                {coefficients[name].label}
              </th>
              {results.map(({ agreement }, at) => (
                <td key={at} className="py-1.5!">
                  {fitsBesideMeans(criteria[at], name) && (
                    <>
                      <Link
                        prefetch={false}
                        href={linkTo(view, 'agreement', { criterion: criteria[at].criterion })}
                        className="hover:underline"
                      >
                        <Value of={agreement[name]} digits={3} />
                      </Link>
                      <div className="text-muted text-xs">{readAgreement(name, agreement[name])}</div>
                    </>
                  )}
                </td>
              ))}
              <td className="number text-muted" title="Texts with two ratings or more">
                {count(Math.max(...results.map(({ agreement }) => agreement[name].n)))}
              </td>
              {metrics.length > 0 && <td colSpan={metrics.length} className="border-l" />}
            </tr>
          ))}
        </tfoot>
      </Table>
      {metrics.length > 0 && (
        <p className="text-muted border-t px-5 py-2.5 text-xs">
          The table ends with {plural(metrics.length, 'automatic score')} of the rated texts, and may scroll sideways.
          An arrow points to more of what a metric measures, such as diversity for self-BLEU.
        </p>
      )}
      <Pager page={{ offset, limit: PAGE, total: order.length }} query={query} />
    </>
  )
}

function Mean(props: { view: AnyView; criterion: ScaleReport; mean?: SystemMean; domain: Interval }): ReactElement {
  const { view, criterion, mean, domain } = props
  if (!mean) return <span className="text-muted text-xs">not rated</span>
  const place = (value: number) => (domain[1] > domain[0] ? (100 * (value - domain[0])) / (domain[1] - domain[0]) : 50)
  const [low, high] = mean.ci ?? [mean.mean, mean.mean]
  const background = view.colors.get(mean.system)
  return (
    <Link
      prefetch={false}
      href={linkTo(view, 'texts', { system: mean.system, criterion: criterion.criterion, sort: 'worst' })}
      className="group block"
    >
      <span className="group-hover:underline">
        <Value of={{ value: mean.mean, ci: mean.ci }} digits={meanDigits(view.report, criterion)} />
      </span>
      <span className="relative mr-3 ml-1 block h-3 max-w-52" aria-hidden>
        <span className="bg-line absolute inset-x-0 top-1/2 h-px -translate-y-1/2" />
        <span
          className="absolute top-1/2 h-[3px] -translate-y-1/2 rounded-full"
          style={{ background, left: `${place(low)}%`, right: `${100 - place(high)}%` }}
        />
        <span
          className="absolute top-1/2 size-2 -translate-1/2 rounded-full"
          style={{ background, left: `${place(mean.mean)}%` }}
        />
      </span>
    </Link>
  )
}
