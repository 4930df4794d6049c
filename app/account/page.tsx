import type { ReactElement } from 'react'
import { listApiTokens } from '@/lib/projects/api-tokens'
import { requireActor } from '../_session/page-access'
import { ApiButton } from '../_ui/api-button'
import { ButtonLink } from '../_ui/button'
import { Card } from '../_ui/card'
import { Input } from '../_ui/field'
import { dateTime } from '../_ui/format'
import { PageHeader } from '../_ui/page-header'
import { SecretForm } from '../_ui/secret-form'
import { Shell } from '../_ui/shell'
import { PasswordForm, SignOut } from './session-controls'

export const metadata = { title: 'Account' }

export default async function AccountPage(): Promise<ReactElement> {
  const actor = await requireActor()
  const tokens = await listApiTokens(actor)
  return (
    <Shell actor={actor}>
      <PageHeader
        title={actor.name}
        description={actor.email}
        actions={
          <>
            {actor.isAdmin && <ButtonLink href="/admin">Administration</ButtonLink>}
            <SignOut />
          </>
        }
      />
      <div className="grid items-start gap-6 md:grid-cols-2">
        <Card title="Password" description="Changing it signs you out on every other device.">
          <PasswordForm email={actor.email} />
        </Card>
        <Card title="API tokens" description="A script with a token can do all that you can.">
          <ul className="mb-4 divide-y empty:hidden">
            {tokens.items.map(({ id, name, createdAt }) => (
              <li key={id} className="flex items-center justify-between gap-3 py-2 text-sm">
                <span className="min-w-0 wrap-break-word">
                  {name} <span className="text-muted block text-xs">{dateTime(createdAt)}</span>
                </span>
                <ApiButton
                  route="DELETE /account/tokens/{tokenId}"
                  input={{ tokenId: id }}
                  size="small"
                  variant="danger"
                >
                  Revoke
                </ApiButton>
              </li>
            ))}
          </ul>
          <SecretForm
            route="POST /account/tokens"
            submitLabel="Create a token"
            secret={{ field: 'token', label: 'API token', advice: 'Copy it now. It will not be shown again.' }}
          >
            <Input label="What it is for" name="name" required maxLength={100} />
          </SecretForm>
        </Card>
      </div>
    </Shell>
  )
}
