import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Table } from '@/app/_ui/table'
import type { JudgeReport } from '@/lib/analysis/judge-report'
import { isScale } from '@/lib/analysis/report'
import { metricLabel } from '@/lib/reports/words/metric-label'
import { biasUnits, readBias, readVerdict, shownBias, verdictOf } from '@/lib/reports/words/judges'
import { count, fixed, percent, pValue } from '@/lib/stats/format'
import { IntervalChart, type IntervalRow } from '../charts/interval-chart'
import { Headers, More } from '../value'
import { linkTo, raterName, type AnyView } from '../view'

const NO_SYSTEM_COLOR = '#8d897e'
const MOST_RATERS_LISTED = 100

/** One judge on one criterion: its verdict, its bias, and how it did against each rater. */
export function JudgeDetail({ view, judge }: { view: AnyView; judge: JudgeReport }): ReactElement {
  const { report, criterion, colors, note } = view
  const { passes, advantage, bias, raters } = judge
  const title = `${metricLabel(report, judge.judge)} on ${criterion.label}`
  const rows: IntervalRow[] = bias
    ? [
        ...Object.entries({ 'All texts': bias.overall, 'Longer texts': bias.length }).flatMap(([label, leaning]) =>
          leaning ? [{ label, ...shownBias(leaning, bias), color: NO_SYSTEM_COLOR }] : [],
        ),
        ...bias.systems.map(({ system, ...leaning }) => ({
          label: system,
          ...shownBias(leaning, bias),
          color: colors.get(system),
          href: linkTo(view, 'texts', { system, criterion: criterion.criterion }),
        })),
      ]
    : []
  const sentences = bias ? readBias(bias, isScale(criterion) && criterion.lowerIsBetter) : []
  const reading = `With 95% intervals.${bias?.overall ? ' A system’s bias is beyond that on all texts, and the longer half of the texts is set against the shorter half.' : ''}`

  return (
    <>
      <div className="grid gap-x-8 gap-y-4 border-t p-5 lg:grid-cols-2">
        <div className="min-w-0 space-y-2 text-sm">
          <h3 className="flex flex-wrap items-center gap-2 font-semibold wrap-anywhere">
            {title}
            <Badge tone={passes === null ? 'plain' : passes ? 'good' : 'bad'}>{verdictOf(judge)}</Badge>
          </h3>
          <p className="text-base">{readVerdict(judge)}</p>
          {advantage !== null && (
            <p className="text-muted">
              It matches the others at least as well as a rater does {percent(advantage)} of the time. That is its
              advantage, by which judges can be compared.
            </p>
          )}
          {sentences.length > 0 && <p>{sentences.join(' ')}</p>}
        </div>
        {bias && rows.length > 1 && (
          <div className="min-w-0">
            <IntervalChart
              title={`${title}: bias`}
              caption={reading}
              note={note}
              zero
              axis={biasUnits[bias.measure].axis}
              digits={biasUnits[bias.measure].digits}
              rows={rows}
            />
            <p className="text-muted mt-2 text-xs">{reading}</p>
          </div>
        )}
      </div>
      {raters.length > 0 && (
        <More summary="This judge against each rater">
          <Table label="The judge against each rater">
            <Headers left={['Rater', 'Beaten']} right={['Shared answers', 'Advantage', 'p']} />
            <tbody>
              {raters.slice(0, MOST_RATERS_LISTED).map(({ rater, beaten, n, advantage, p }) => (
                <tr key={rater} className="*:py-1.5!">
                  <th scope="row">{raterName(view, rater)}</th>
                  <td>{beaten ? 'yes' : 'no'}</td>
                  <td className="number">{count(n)}</td>
                  <td className="number">{fixed(advantage)}</td>
                  <td className="number">{pValue(p)}</td>
                </tr>
              ))}
            </tbody>
          </Table>
          <p className="text-muted border-t px-5 py-2.5 text-xs">
            A rater is beaten if p is low enough after the Benjamini-Yekutieli correction, at 5%.
            {raters.length > MOST_RATERS_LISTED &&
              ` These are ${MOST_RATERS_LISTED} of ${count(raters.length)} raters.`}
          </p>
        </More>
      )}
    </>
  )
}
