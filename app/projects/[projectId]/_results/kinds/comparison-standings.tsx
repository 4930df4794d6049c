import Link from 'next/link'
import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import type { ComparisonReport, Standing } from '@/lib/analysis/kind-reports'
import { inPercent, readStandings } from '@/lib/reports/words/kinds'
import { count, range } from '@/lib/stats/format'
import { Headers, More, Value } from '../value'
import { linkTo, type View } from '../view'
import { AgreementLine } from './nominal-agreement'
import { mostCovered, MOST_SYSTEMS_DRAWN, Opens, SystemHeader, textsOf } from './parts'

/** Who was preferred, for the overview. */
export function ComparisonSummary({ view }: { view: View<ComparisonReport> }): ReactElement {
  const { criterion } = view
  const { label, systems, withExcluded } = criterion
  return (
    <Card
      flush
      className="overflow-hidden"
      title={`${label}: which system is preferred?`}
      description={`${readStandings(criterion)} Brackets hold 95% intervals, and a number opens its texts.`}
      actions={
        <Link className="link text-sm" href={linkTo(view, 'systems', { criterion: criterion.criterion })}>
          Head to head
        </Link>
      }
    >
      <StandingsTable view={view} label={`Comparisons: ${label}`} systems={systems} />
      <p className="text-muted border-t px-5 py-2.5 text-xs">
        The win rate counts a tie as half a win. Best-worst runs from −100, always lost, to 100, always won. The
        strength (Bradley-Terry) also allows for whom a system met. The rank runs from its best possible place to its
        worst.
        {systems.length > MOST_SYSTEMS_DRAWN &&
          ` These are the ${MOST_SYSTEMS_DRAWN} systems with the most sources; the exports have all.`}
      </p>
      <AgreementLine view={view} />
      {withExcluded && (
        <More summary="The same with the excluded raters">
          <StandingsTable
            view={{ ...view, query: { ...view.query, excluded: 'include' } }}
            label={`${label}, with the excluded raters`}
            systems={withExcluded.systems}
          />
        </More>
      )}
    </Card>
  )
}

export function StandingsTable(props: {
  view: View<ComparisonReport>
  label: string
  systems: Standing[]
}): ReactElement {
  const { view, label } = props
  const systems = mostCovered(props.systems, MOST_SYSTEMS_DRAWN)
  const anyTies = systems.some(({ ties }) => ties > 0)
  return (
    <Table label={label}>
      <Headers
        left={['System', 'Win rate (%)']}
        right={['Best-worst', 'Strength', 'Wins', ...(anyTies ? ['Ties'] : []), 'Losses', 'Rank', 'Groups']}
      />
      <tbody>
        {systems.map(({ system, winRate, bestWorst, strength, wins, ties, losses, rank, groups }) => {
          const href = textsOf(view, { system, sort: 'worst' })
          const record = { won: wins, ...(anyTies && { tied: ties }), lost: losses }
          return (
            <tr key={system}>
              <SystemHeader view={view} system={system} />
              <td className="min-w-44 py-1.5!">
                <Opens href={href}>
                  <Value of={inPercent(winRate)} digits={1} />
                </Opens>
                <span className="bg-sunken relative mt-1 block h-1.5 max-w-52 rounded-full" aria-hidden>
                  <span
                    className="absolute inset-y-0 left-0 rounded-full"
                    style={{ background: view.colors.get(system), width: `${100 * (winRate.value ?? 0)}%` }}
                  />
                  <span className="bg-edge absolute -inset-y-0.5 left-1/2 w-px" />
                </span>
              </td>
              <td className="number">
                <Opens href={href}>
                  <Value of={bestWorst} digits={1} />
                </Opens>
              </td>
              <td className="number">
                {strength.value === null ? (
                  <span className="text-muted text-xs" title={strength.reason}>
                    undefined
                  </span>
                ) : (
                  <Opens href={href}>
                    <Value of={strength} />
                  </Opens>
                )}
              </td>
              {Object.entries(record).map(([outcome, times]) => (
                <td key={outcome} className="number">
                  <Opens href={textsOf(view, { system, label: outcome })}>{count(times)}</Opens>
                </td>
              ))}
              <td className="number">{rank && range(rank)}</td>
              <td className="number">{groups?.join(' ')}</td>
            </tr>
          )
        })}
      </tbody>
    </Table>
  )
}
