import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import { heaviest, type SpansReport } from '@/lib/reports/kinds/spans'
import { inPercent, markWords, partName, readNominal } from '@/lib/reports/words/kinds'
import { fixed, percent, plural } from '@/lib/stats/format'
import { HeatMap } from '../charts/heat-map'
import { Headers, Value } from '../value'
import type { View } from '../view'
import { Headlines, MOST_SYSTEMS_DRAWN, Opens, SystemHeader, textsOf } from './parts'

const MOST_PARTS = 12

/** What the penalties are made of: categories if the marks have any, and else severities. */
export function ErrorMap({ view }: { view: View<SpansReport> }): ReactElement | null {
  const { criterion, note } = view
  const { label, errors } = criterion
  if (errors.marks === 0) return null
  const named = errors.categories.some(({ name }) => name)
  const parts = heaviest(named ? errors.categories : errors.severities, MOST_PARTS)
  const systems = parts[0].systems.slice(0, MOST_SYSTEMS_DRAWN).map(({ system }) => system)
  const highest = Math.max(
    ...parts.flatMap((part) => part.systems.slice(0, systems.length).map(({ penalty }) => penalty)),
  )
  const what = named ? 'category' : 'severity'
  return (
    <Card
      title={`${label}: what goes wrong?`}
      description={`The penalty per text that each ${what} adds, from ${plural(errors.marks, 'mark')}. A column adds up to its system’s mean as rated, and a cell opens its texts.`}
    >
      <HeatMap
        title={`${label}: penalty by ${what}`}
        caption={`The penalty per text that each ${what} of error adds. Lower is better.`}
        note={note}
        rows={parts.map(({ name }) => partName(name))}
        columns={systems}
        cells={parts.flatMap((part, row) =>
          part.systems.slice(0, systems.length).map(({ system, penalty, marks }, column) => ({
            row,
            column,
            strength: -penalty / (highest || 1),
            text: marks > 0 ? fixed(penalty) : '',
            title: `${system}, ${partName(part.name)}: ${fixed(penalty)} per text, from ${plural(marks, 'mark')}`,
            href: textsOf(view, { system, label: (!part.isRest && part.name) || undefined, sort: 'worst' }),
          })),
        )}
        ends={['0', fixed(highest)]}
        shades={[0, -1]}
      />
    </Card>
  )
}

export function Severities({ view }: { view: View<SpansReport> }): ReactElement {
  const { severities, errorFree } = view.criterion.errors
  const parts = heaviest(severities, MOST_PARTS)
  return (
    <Card
      flush
      className="overflow-hidden"
      title="Severities"
      description="The penalty per text that each severity adds, with the number of marks, and the share of answers without any penalty."
    >
      <Table label="Severities">
        <Headers left={['System']} right={[...parts.map(({ name }) => partName(name)), 'Free of errors (%)']} />
        <tbody>
          {errorFree.slice(0, MOST_SYSTEMS_DRAWN).map(({ system, share }, at) => (
            <tr key={system} className="*:py-1.5!">
              <SystemHeader view={view} system={system} />
              {parts.map(({ name, systems, isRest }) => (
                <td key={name} className="number">
                  <Opens href={textsOf(view, { system, label: (!isRest && name) || undefined, sort: 'worst' })}>
                    <span className="font-medium">{fixed(systems[at].penalty)}</span>{' '}
                    <span className="text-muted text-xs">{plural(systems[at].marks, 'mark')}</span>
                  </Opens>
                </td>
              ))}
              <td className="number">
                <Opens href={textsOf(view, { system, low: '0', high: '0' })}>
                  <Value of={inPercent(share)} digits={1} />
                </Opens>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  )
}

export function MarkAgreement({ view }: { view: View<SpansReport> }): ReactElement | null {
  const { alpha, overlap } = view.criterion.errors.agreement
  if (overlap.n === 0) return null
  return (
    <Card
      flush
      title="Do raters mark the same words?"
      description="The figures above are about the penalties of whole texts. These are about where the marks lie."
    >
      <Headlines
        items={[
          {
            question: 'Beyond chance',
            result: alpha,
            reading: readNominal('alpha-nominal', alpha),
            method: `${markWords.alpha.label}. ${markWords.alpha.method}`,
          },
          {
            question: markWords.overlap.label,
            result: overlap,
            reading: overlap.value === null ? '' : `another rater confirms ${percent(overlap.value)} of what one marks`,
            method: markWords.overlap.method,
          },
        ]}
      />
    </Card>
  )
}
