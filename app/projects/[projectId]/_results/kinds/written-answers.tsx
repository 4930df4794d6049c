import Link from 'next/link'
import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import type { TextReport } from '@/lib/analysis/kind-reports'
import { count, plural } from '@/lib/stats/format'
import { Headers } from '../value'
import type { View } from '../view'
import { CriterionLine, MOST_SYSTEMS_DRAWN, Opens, SystemHeader, textsOf } from './parts'

export function WrittenAnswers({ view }: { view: View<TextReport> }): ReactElement {
  const { label, sample, systems } = view.criterion
  return (
    <Card
      flush
      className="overflow-hidden"
      title={`${label}: written answers`}
      description={`${plural(sample.ratings, 'answer')} about ${plural(sample.units, 'text')}. They are there to be read, and have no statistics.`}
      actions={
        <Link className="link text-sm" href={textsOf(view)}>
          Read the answers
        </Link>
      }
    >
      <Table label={`Written answers: ${label}`}>
        <Headers left={['System']} right={['Texts', 'Answers']} />
        <tbody>
          {systems.slice(0, MOST_SYSTEMS_DRAWN).map(({ system, n, answers }) => (
            <tr key={system} className="*:py-1.5!">
              <SystemHeader view={view} system={system} />
              {[n, answers].map((number, at) => (
                <td key={at} className="number">
                  <Opens href={textsOf(view, { system })}>{count(number)}</Opens>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  )
}

export function WrittenAnswersView({ view }: { view: View<TextReport> }): ReactElement {
  return (
    <>
      <CriterionLine view={view} />
      <WrittenAnswers view={view} />
    </>
  )
}
