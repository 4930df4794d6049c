import Link from 'next/link'
import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import {
  coefficientNames,
  coefficients,
  coefficientsFor,
  onSlider,
  readAgreement,
} from '@/lib/reports/words/coefficients'
import type { Coefficient } from '@/lib/stats/agreement'
import { count, fixed, interval, naturally, plural, range } from '@/lib/stats/format'
import { HeatMap, type HeatCell } from '../charts/heat-map'
import { Choices, CriterionChoices } from '../choices'
import { Headers, More, Value } from '../value'
import { chosen, linkTo, type View } from '../view'
import { RatersCard } from './raters-card'
import { Unrated } from './unrated'

export function AgreementView({ view }: { view: View }): ReactElement {
  const { report, criterion } = view
  const { agreement, lead, sample } = criterion
  if (sample.ratings === 0) return <Unrated view={view} />
  const withExcluded = report.withExcluded?.find((other) => other.criterion === criterion.criterion)?.agreement
  const headline: [Coefficient, string][] = [
    [lead, 'Do raters agree?'],
    ['icc1k', 'Can a text’s mean be trusted?'],
    onSlider(criterion)
      ? ['alpha-ordinal', 'Do they order the texts alike?']
      : ['percent', 'How often is it the same point?'],
  ]
  const names = new Set([...coefficientsFor([criterion]), ...coefficientNames])
  return (
    <>
      <CriterionChoices view={view} />
      <Card
        flush
        title={`Agreement on ${criterion.label}`}
        description={`${plural(agreement[lead].n, 'text')} with two ratings or more; ${range(sample.ratersPerUnit)} of ${plural(sample.raters, 'rater')} per text. Brackets hold 95% intervals.`}
        actions={
          <Link
            className="link text-sm"
            href={linkTo(view, 'texts', { criterion: criterion.criterion, sort: 'disputed' })}
          >
            The most disputed texts
          </Link>
        }
      >
        <dl className="grid gap-6 px-5 pb-5 md:grid-cols-3">
          {headline.map(([name, question]) => {
            const result = agreement[name]
            return (
              <div key={name}>
                <dt className="text-muted text-xs font-medium">{question}</dt>
                <dd className="mt-0.5">
                  {result.value === null ? (
                    <p className="font-medium">undefined: {result.reason}</p>
                  ) : (
                    <p className="tabular-nums">
                      <span className="text-3xl font-semibold tracking-tight">{fixed(result.value)}</span>{' '}
                      <span className="text-muted text-sm">{interval(result.ci)}</span>
                    </p>
                  )}
                  <p className="text-sm font-medium first-letter:uppercase">{readAgreement(name, result)}</p>
                  <p className="text-muted mt-1 text-xs">
                    {coefficients[name].label}. {coefficients[name].method}
                  </p>
                </dd>
              </div>
            )
          })}
        </dl>
        <More summary="All twelve coefficients">
          <Table label="All coefficients">
            <Headers
              left={['Coefficient', 'Value', ...(withExcluded ? ['With excluded raters'] : []), 'Reading', 'Method']}
            />
            <tbody>
              {[...names].map((name) => (
                <tr key={name} className="align-top">
                  <th scope="row" className="whitespace-nowrap">
                    {coefficients[name].label}
                  </th>
                  {[agreement, ...(withExcluded ? [withExcluded] : [])].map((results, at) => (
                    <td key={at}>
                      <Value of={results[name]} digits={3} />
                    </td>
                  ))}
                  <td className="min-w-40">{readAgreement(name, agreement[name])}</td>
                  <td className="text-muted min-w-72">{coefficients[name].method}</td>
                </tr>
              ))}
            </tbody>
          </Table>
        </More>
      </Card>
      {criterion.raterPairs.length > 0 && <RaterMatrix view={view} />}
      <RatersCard view={view} />
    </>
  )
}

const weightings = ['quadratic', 'linear', 'plain'] as const
const weightingNames = { quadratic: 'Quadratic', linear: 'Linear', plain: 'Unweighted' }

/** A kappa from fewer texts says more about chance than about the two raters. */
const FEW_TEXTS = 5

function RaterMatrix({ view }: { view: View }): ReactElement {
  const { criterion, query, note } = view
  const { decimals } = criterion
  const offered = decimals ? [] : weightings.filter((name) => name !== 'plain' || !onSlider(criterion))
  const weighting = decimals ? undefined : chosen(query.weights, offered)
  const paired = new Set(criterion.raterPairs.flatMap(({ a, b }) => [a, b]))
  const raters = [...paired].sort(naturally)
  const cells = criterion.raterPairs.flatMap(({ a, b, n, kappa, concordance }) => {
    const value = (weighting ? kappa?.[weighting] : concordance) ?? null
    const shown = value !== null && n >= FEW_TEXTS
    const cell: Omit<HeatCell, 'row' | 'column'> = {
      strength: shown ? value : null,
      text: shown ? fixed(value) : '–',
      title: `${a} and ${b}, ${plural(n, 'text')}: ${value === null ? 'undefined, as both gave one score throughout' : fixed(value)}`,
      href: linkTo(view, 'texts', { criterion: criterion.criterion, rater: a, other: b, sort: 'disputed' }),
    }
    const [first, second] = [raters.indexOf(a), raters.indexOf(b)]
    return [
      { ...cell, row: first, column: second },
      { ...cell, row: second, column: first },
    ]
  })
  const left = criterion.raters.filter(({ shared }) => shared > 0).length - raters.length
  return (
    <Card
      title="Rater by rater"
      description={`${decimals ? 'Lin’s concordance' : 'Cohen’s kappa'} of each two raters on the texts they share. A cell opens those texts. It is empty if they share none, and has no colour if they share fewer than ${FEW_TEXTS}.${left > 0 ? ` The ${count(left)} least busy raters are not shown.` : ''}`}
      actions={
        <Choices
          view={view}
          label="Weights"
          name="weights"
          current={weighting ?? ''}
          options={offered.map((name) => [name, weightingNames[name]])}
        />
      }
    >
      <HeatMap
        title={`${criterion.label}: ${weighting ? `${weighting} kappa` : 'concordance'} between raters`}
        caption={`${weighting ? `Cohen’s kappa, ${weighting === 'plain' ? 'unweighted' : `with ${weighting} weights`}` : 'Lin’s concordance, which is quadratic kappa without categories'}, on the texts that two raters share.`}
        note={note}
        rows={raters}
        columns={raters}
        cells={cells}
        ends={['−1', '1']}
      />
    </Card>
  )
}
