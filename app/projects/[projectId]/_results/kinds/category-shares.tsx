import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import type { CategoryReport, SystemShares } from '@/lib/analysis/kind-reports'
import { inPercent, readShares } from '@/lib/reports/words/kinds'
import { count } from '@/lib/stats/format'
import { More, Value } from '../value'
import type { View } from '../view'
import { AgreementLine } from './nominal-agreement'
import { mostCovered, MOST_SYSTEMS_DRAWN, Opens, SystemHeader, textsOf } from './parts'

/** How often each label was chosen, for the overview. */
export function CategorySummary({ view }: { view: View<CategoryReport> }): ReactElement {
  const { criterion } = view
  const { label, systems, withExcluded } = criterion
  const cut =
    systems.length > MOST_SYSTEMS_DRAWN ? ` These are the ${MOST_SYSTEMS_DRAWN} systems with the most sources.` : ''
  return (
    <Card
      flush
      className="overflow-hidden"
      title={`${label}: how often was each label chosen?`}
      description={`${readShares(criterion)} Shares are in percent, with 95% intervals, and a number opens its texts.${cut}`}
    >
      <SharesTable view={view} name={`Labels: ${label}`} systems={systems} />
      <AgreementLine view={view} />
      {withExcluded && (
        <More summary="The same with the excluded raters">
          <SharesTable
            view={{ ...view, query: { ...view.query, excluded: 'include' } }}
            name={`${label}, with the excluded raters`}
            systems={withExcluded.systems}
          />
        </More>
      )}
    </Card>
  )
}

function SharesTable(props: { view: View<CategoryReport>; name: string; systems: SystemShares[] }): ReactElement {
  const { view, name, systems } = props
  const { labels } = view.criterion
  return (
    <Table label={name}>
      <thead>
        <tr>
          <th scope="col" className="bg-surface sticky left-0 z-10">
            System
          </th>
          {labels.map(({ label }) => (
            <th key={label} scope="col" className="text-ink! min-w-36 text-sm! font-semibold! whitespace-normal!">
              {label}
            </th>
          ))}
          <th scope="col" className="number" title="Rated texts">
            n
          </th>
        </tr>
      </thead>
      <tbody>
        {mostCovered(systems, MOST_SYSTEMS_DRAWN).map(({ system, shares, n }) => (
          <tr key={system}>
            <SystemHeader view={view} system={system} />
            {labels.map(({ label }) => (
              <td key={label} className="py-1.5!">
                <Opens href={textsOf(view, { system, label })}>
                  <Value of={inPercent(shares[label])} digits={1} />
                </Opens>
                <span className="bg-sunken mt-1 block h-1.5 max-w-52 rounded-full" aria-hidden>
                  <span
                    className="block h-full rounded-full"
                    style={{ background: view.colors.get(system), width: `${100 * (shares[label].value ?? 0)}%` }}
                  />
                </span>
              </td>
            ))}
            <td className="number text-muted">{count(n)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
