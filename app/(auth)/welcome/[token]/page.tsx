import type { ReactElement } from 'react'
import { describeTicket } from '@/lib/projects/redeem-ticket'
import { settings } from '@/lib/settings'
import { unlessRefused } from '../../../_session/page-access'
import { sessionActor } from '../../../_session/session-actor'
import { ApiButton } from '../../../_ui/api-button'
import { ButtonLink } from '../../../_ui/button'
import { Centered } from '../../../_ui/centered'
import { SingleSignOn } from '../../single-sign-on'
import { AccountForm } from './account-form'

export const metadata = { title: 'Welcome' }

export default async function WelcomePage(props: { params: Promise<{ token: string }> }): Promise<ReactElement> {
  const { token } = await props.params
  const ticket = await unlessRefused(describeTicket(token))
  if (!ticket) {
    return (
      <Centered title="This link no longer works">
        <p className="text-muted text-sm">It has been used, or has expired. Ask whoever sent it for a new one.</p>
        <ButtonLink href="/sign-in">Sign in</ButtonLink>
      </Centered>
    )
  }
  const [title, text] = {
    setup: [
      'Welcome to ParaPanel',
      'Create the first account. It administers this installation, and can invite others.',
    ],
    invitation: [
      `Join ${ticket.projectName}`,
      `${ticket.person ? `${ticket.person} has invited you` : 'You have been invited'} as ${ticket.role}.`,
    ],
    reset: [
      'Choose a new password',
      `This link is for the account of ${ticket.person} (${ticket.email}). Using it signs that account out everywhere, and revokes its API tokens.`,
    ],
  }[ticket.kind]
  const invited = ticket.kind === 'invitation'
  const { oidc } = settings()
  return (
    <Centered title={title}>
      <p className="text-muted text-sm">{text}</p>
      {invited && (await sessionActor())?.email === ticket.email ? (
        <ApiButton variant="primary" route="POST /account/memberships" input={{ token }} then="/projects/{id}">
          Join the project
        </ApiButton>
      ) : (
        <AccountForm token={token} ticket={ticket} />
      )}
      {/* A first sign-in accepts the invitation by itself. Later ones come back here for it. */}
      {invited && oidc && <SingleSignOn name={oidc.name} then={ticket.confirmed ? `/welcome/${token}` : '/'} />}
    </Centered>
  )
}
