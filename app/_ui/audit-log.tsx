import type { ReactElement } from 'react'
import type { Page } from '@/core/fields'
import type { AuditLine } from '@/lib/projects/list-audit'
import { Card } from './card'
import { dateTime } from './format'
import { Pager } from './pager'
import { Table } from './table'

export function AuditLog({ page, description }: { page: Page<AuditLine>; description: string }): ReactElement {
  return (
    <Card title="Audit log" description={description} flush>
      <Table label="Audit log entries">
        <thead>
          <tr>
            <th>When</th>
            <th>Who</th>
            <th>What</th>
            <th>Detail</th>
          </tr>
        </thead>
        <tbody>
          {page.items.map(({ id, at, actor, action, detail }) => (
            <tr key={id}>
              <td className="text-muted whitespace-nowrap tabular-nums">{dateTime(at)}</td>
              <td>{actor}</td>
              <td className="whitespace-nowrap first-letter:uppercase">{action.replace(/[.-]/g, ' ')}</td>
              <td className="min-w-48">{detail}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Pager page={page} />
    </Card>
  )
}
