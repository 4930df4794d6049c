import type { ReactElement, ReactNode } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import { QuerySelect } from './query-select'
import { Headers, More } from './value'
import { here, type AnyView } from './view'

export function RanksAndGroups({ children }: { children: ReactNode }): ReactElement {
  return (
    <More summary="Ranks and groups">
      <p className="text-muted px-5 text-sm">
        Systems that share a letter do not differ significantly. The rank runs from a system’s best possible place to
        its worst.
      </p>
      {children}
    </More>
  )
}

interface AgainstOthersProps {
  view: AnyView
  focus: string
  systems: string[]
  description?: string
  /** The headers between the verdict and the p-values. */
  figures: string[]
  /** A row for each other system. */
  children: ReactNode
}

/** The tests of one system, which the reader chooses, against each of the others. */
export function AgainstOthers({
  view,
  focus,
  systems,
  description,
  figures,
  children,
}: AgainstOthersProps): ReactElement {
  const options = systems.map((system) => ({ value: system, label: system, href: here(view, { system }) }))
  return (
    <Card
      flush
      id="tests"
      title={`${focus} against the others`}
      description={description}
      actions={<QuerySelect label="System" current={focus} options={options} />}
    >
      <Table label="Tests">
        <Headers left={['Against', 'Verdict']} right={[...figures, 'p', 'p (Holm)']} />
        <tbody>{children}</tbody>
      </Table>
    </Card>
  )
}
