import type { ReactElement } from 'react'
import { getTeam, invitationsKnownTo } from '@/lib/projects/members'
import { openProject } from '../../../_session/page-access'
import { ApiButton } from '../../../_ui/api-button'
import { Badge } from '../../../_ui/badge'
import { Card } from '../../../_ui/card'
import { Input, Select } from '../../../_ui/field'
import { dateTime } from '../../../_ui/format'
import { PageHeader } from '../../../_ui/page-header'
import { SecretForm } from '../../../_ui/secret-form'
import { RoleSelect } from './role-select'

export const metadata = { title: 'Team' }

const row = 'flex flex-wrap items-center gap-3 border-t px-5 py-3 text-sm'

export default async function TeamPage(props: { params: Promise<{ projectId: string }> }): Promise<ReactElement> {
  const { projectId } = await props.params
  const { actor, project } = await openProject(projectId)
  const { members, invitations } = await getTeam(actor, { projectId })
  const isOwner = project.role === 'owner'

  return (
    <>
      <PageHeader
        title="Team"
        description="Members see texts, system names and results. Raters are not members: they get a link to one study, and see none of this."
      />
      <div className="grid items-start gap-6 lg:grid-cols-[3fr_2fr]">
        <Card title="Members" flush>
          <ul>
            {members.map(({ id, name, email, role, sharesAddress }) => {
              const revoked = role === 'owner' ? invitationsKnownTo(id, invitations).map(({ email }) => email) : []
              const warning =
                revoked.length > 0
                  ? `These open invitations will be revoked, as a former owner may still have their links: ${revoked.join(', ')}. An owner can invite them again.`
                  : ''
              const verb = id === actor.id ? 'Leave' : 'Remove'
              return (
                <li key={id} className={row}>
                  <span className="min-w-0 flex-1 basis-56 font-medium wrap-break-word">
                    {name} <span className="text-muted block font-normal">{email}</span>
                    {sharesAddress && <Badge tone="warn">Another account has this address</Badge>}
                  </span>
                  {isOwner ? (
                    <RoleSelect
                      projectId={projectId}
                      userId={id}
                      name={name}
                      role={role}
                      own={id === actor.id}
                      warning={warning}
                    />
                  ) : (
                    <Badge>{role}</Badge>
                  )}
                  {(isOwner || id === actor.id) && (
                    <ApiButton
                      route="DELETE /projects/{projectId}/members/{userId}"
                      input={{ projectId, userId: id }}
                      then={id === actor.id ? '/' : undefined}
                      variant="quiet"
                      className="w-20"
                      confirm={{
                        title: id === actor.id ? 'Leave this project?' : `Remove ${name}?`,
                        text: `Access ends at once. The work stays in the project. ${warning}`,
                        button: verb,
                      }}
                    >
                      {verb}
                    </ApiButton>
                  )}
                </li>
              )
            })}
            {invitations.map(({ id, email, role, expiresAt }) => (
              <li key={id} className={row}>
                <span className="min-w-0 flex-1 basis-40 wrap-break-word">
                  {email}{' '}
                  <span className="text-muted block">
                    Invited as {role}, until {dateTime(expiresAt)}
                  </span>
                </span>
                {isOwner && (
                  <ApiButton
                    route="DELETE /projects/{projectId}/invitations/{invitationId}"
                    input={{ projectId, invitationId: id }}
                    variant="quiet"
                    className="w-20"
                  >
                    Revoke
                  </ApiButton>
                )}
              </li>
            ))}
          </ul>
        </Card>
        {isOwner && (
          <Card title="Invite someone">
            <SecretForm
              route="POST /projects/{projectId}/invitations"
              input={{ projectId }}
              submitLabel="Make an invitation link"
              secret={{
                field: 'link',
                label: 'Invitation link',
                advice: 'Send this link to them alone: whoever opens it can join. It works once, for 14 days.',
              }}
            >
              <Input label="Email" name="email" type="email" required autoComplete="off" />
              <Select label="Role" name="role" defaultValue="researcher">
                <option value="viewer">Viewer: reads</option>
                <option value="researcher">Researcher: runs studies</option>
                <option value="owner">Owner: manages the team</option>
              </Select>
            </SecretForm>
          </Card>
        )}
      </div>
    </>
  )
}
