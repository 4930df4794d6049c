import type { ReactElement } from 'react'
import { originOf } from '@/lib/projects/addresses'
import { listAudit } from '@/lib/projects/list-audit'
import { listUsers } from '@/lib/projects/list-users'
import { orNotFound, requireActor } from '../_session/page-access'
import { AuditLog } from '../_ui/audit-log'
import { Card } from '../_ui/card'
import { counted } from '../_ui/format'
import { PageHeader } from '../_ui/page-header'
import { Shell } from '../_ui/shell'
import { ResetForm } from './reset-form'

export const metadata = { title: 'Administration' }

export default async function AdminPage(props: { searchParams: Promise<{ offset?: string }> }): Promise<ReactElement> {
  const actor = await requireActor()
  const users = await orNotFound(listUsers(actor, { limit: 1000 }))
  const audit = await orNotFound(listAudit(actor, { offset: (await props.searchParams).offset }))
  const accounts = users.items.map(({ id, name, email, ...origin }) => {
    const shared = users.items.some((other) => other.email === email && other.id !== id)
    return { id, email, label: `${name} (${email})${shared ? `, ${originOf(origin)}` : ''}` }
  })
  return (
    <Shell actor={actor}>
      <PageHeader
        title="Administration"
        description={`${counted(users.total, 'account')}. People get one by being invited to a project.`}
      />
      <div className="space-y-6">
        <Card title="Reset a password">
          <ResetForm accounts={accounts} />
        </Card>
        <AuditLog
          page={audit}
          description="Accounts, tokens and deleted projects. Each project keeps a log of its own."
        />
      </div>
    </Shell>
  )
}
