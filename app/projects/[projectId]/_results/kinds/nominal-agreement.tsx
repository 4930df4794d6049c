import Link from 'next/link'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { Pager } from '@/app/_ui/pager'
import { Table } from '@/app/_ui/table'
import type { CategoryReport, ComparisonReport } from '@/lib/analysis/kind-reports'
import { coefficientsIn, inPercent, nominalWords, readNominal } from '@/lib/reports/words/kinds'
import { count, plural, range } from '@/lib/stats/format'
import { Headers, More, Value } from '../value'
import { linkTo, numberIn, raterName, type View } from '../view'
import { Headlines, Opens, textsOf, type Headline } from './parts'

// Comparisons and categories agree in the same way: two answers are the same or they are not.
type NominalView = View<CategoryReport | ComparisonReport>

/** The foot of a card of the overview. */
export function AgreementLine({ view }: { view: NominalView }): ReactElement {
  const { criterion, lead, agreement } = view.criterion
  const result = agreement[lead]!
  return (
    <p className="bg-page text-muted border-t px-5 py-2.5 text-sm">
      <Opens href={linkTo(view, 'agreement', { criterion })}>
        {nominalWords[lead].label}{' '}
        <span className="text-ink">
          <Value of={result} digits={3} />
        </span>{' '}
        {readNominal(lead, result)}
      </Opens>
    </p>
  )
}

export function AgreementCard({ view, third }: { view: NominalView; third?: Headline }): ReactElement {
  const { kind, label, lead, agreement, sample, withExcluded } = view.criterion
  const thing = kind === 'comparison' ? 'pair' : 'text'
  const headlines = (
    [
      [lead, 'Do raters agree?'],
      ['percent', 'How often is it the same answer?'],
    ] as const
  ).map(([name, question]) => ({
    question,
    result: agreement[name]!,
    reading: readNominal(name, agreement[name]!),
    method: `${nominalWords[name].label}. ${nominalWords[name].method}`,
  }))
  const all = coefficientsIn(agreement)
  return (
    <Card
      flush
      title={`Agreement on ${label}`}
      description={`${plural(agreement[lead]!.n, thing)} with two raters or more; ${range(sample.ratersPerUnit)} of ${plural(sample.raters, 'rater')} per ${thing}. Brackets hold 95% intervals.`}
      actions={
        <Link className="link text-sm" href={textsOf(view, { sort: 'disputed' })}>
          The most disputed texts
        </Link>
      }
    >
      <Headlines items={third ? [...headlines, third] : headlines} />
      {(all.length > headlines.length || withExcluded) && (
        <More summary="All coefficients">
          <Table label="All coefficients">
            <Headers
              left={['Coefficient', 'Value', ...(withExcluded ? ['With excluded raters'] : []), 'Reading', 'Method']}
            />
            <tbody>
              {all.map(([name, result]) => (
                <tr key={name} className="align-top">
                  <th scope="row" className="whitespace-nowrap">
                    {nominalWords[name].label}
                  </th>
                  {[result, ...(withExcluded ? [withExcluded.agreement[name]!] : [])].map((each, at) => (
                    <td key={at}>
                      <Value of={each} digits={3} />
                    </td>
                  ))}
                  <td className="min-w-40">{readNominal(name, result)}</td>
                  <td className="text-muted min-w-72">{nominalWords[name].method}</td>
                </tr>
              ))}
            </tbody>
          </Table>
        </More>
      )}
    </Card>
  )
}

const PAGE = 20

export function NominalRaters({ view }: { view: NominalView }): ReactElement {
  const { report, criterion, query } = view
  const offset = Math.max(0, numberIn(query.offset) ?? 0)
  const sides = criterion.kind === 'comparison' && criterion.firstChosen.value !== null ? criterion.raters : []
  const firstChosen = new Map(sides.map((each) => [each.rater, each.firstChosen]))
  const raters = [...criterion.raters]
    .sort((a, b) => (a.agreeing.value ?? 2) - (b.agreeing.value ?? 2))
    .slice(offset, offset + PAGE)
  const facts = new Map(report.raters.map((rater) => [rater.name, rater]))
  return (
    <Card
      flush
      title="Each rater and the others"
      description={`How often the other raters answered as this one did. The least agreeing comes first.${sides.length > 0 ? ' Somebody who always takes the same side chooses the first text 0% or 100% of the time.' : ''}`}
    >
      <Table label="Raters">
        <Headers
          left={['Rater']}
          right={['Answers', 'Agreeing (%)', ...(sides.length > 0 ? ['First chosen (%)'] : [])]}
        />
        <tbody>
          {raters.map(({ rater, ratings, agreeing }) => (
            <tr key={rater} className="*:py-1.5!">
              <th scope="row" className="min-w-32 space-x-2 wrap-anywhere">
                <Opens href={textsOf(view, { rater, sort: 'disputed' })}>{raterName(view, rater)}</Opens>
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
              {[agreeing, firstChosen.get(rater)].map(
                (share, at) =>
                  share && (
                    <td key={at} className="number">
                      <Value of={inPercent(share)} digits={0} />
                    </td>
                  ),
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      <Pager page={{ offset, limit: PAGE, total: criterion.raters.length }} query={query} />
    </Card>
  )
}
