import type { ReactElement } from 'react'
import { listAudit } from '@/lib/projects/list-audit'
import { listUsers } from '@/lib/projects/list-users'
import { orNotFound, requireActor } from '../_session/page-access'
import { AuditLog } from '../_ui/audit-log'
import { Card } from '../_ui/card'
import { Select } from '../_ui/field'
import { counted } from '../_ui/format'
import { PageHeader } from '../_ui/page-header'
import { SecretForm } from '../_ui/secret-form'
import { Shell } from '../_ui/shell'

export const metadata = { title: 'Administration' }

export default async function AdminPage(props: { searchParams: Promise<{ offset?: string }> }): Promise<ReactElement> {
  const actor = await requireActor()
  const users = await orNotFound(listUsers(actor, { limit: 1000 }))
  const audit = await orNotFound(listAudit(actor, { offset: (await props.searchParams).offset }))
  return (
    <Shell actor={actor}>
      <PageHeader
        title="Administration"
        description={`${counted(users.total, 'account')}. People get one by being invited to a project.`}
      />
      <div className="space-y-6">
        <Card title="Reset a password">
          <SecretForm
            route="POST /admin/reset-links"
            submitLabel="Make a reset link"
            secret={{ field: 'link', label: 'Reset link', advice: 'Send them this link. It works once, for 24 hours.' }}
          >
            <Select label="Account" name="email" className="max-w-md">
              {users.items.map(({ id, name, email }) => (
                <option key={id} value={email}>
                  {name} ({email})
                </option>
              ))}
            </Select>
          </SecretForm>
        </Card>
        <AuditLog
          page={audit}
          description="Accounts, tokens and deleted projects. Each project keeps a log of its own."
        />
      </div>
    </Shell>
  )
}
