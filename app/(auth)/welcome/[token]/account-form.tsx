'use client'

import type { ReactElement } from 'react'
import type { TicketView } from '@/lib/projects/redeem-ticket'
import { callApi } from '../../../_ui/call-api'
import { Input } from '../../../_ui/field'
import { Form } from '../../../_ui/form'
import { signInWithPassword } from '../../sign-in-with-password'

export function AccountForm({ token, ticket }: { token: string; ticket: TicketView }): ReactElement {
  const reset = ticket.kind === 'reset'
  const existing = ticket.kind === 'invitation' && ticket.hasAccount

  async function submit({ name, email, password }: Record<string, string>): Promise<string> {
    if (!existing) await callApi('POST /account', { token, name, email, password })
    await signInWithPassword(email, password)
    if (existing) await callApi('POST /account/memberships', { token })
    return '/'
  }

  return (
    <Form
      submitLabel={reset ? 'Set the password' : existing ? 'Sign in and join' : 'Create the account'}
      onSubmit={submit}
    >
      {(errorAt) => (
        <>
          {!reset && !existing && (
            <Input label="Name" name="name" autoComplete="name" required error={errorAt('name')} />
          )}
          <Input
            label="Email"
            name="email"
            type="email"
            autoComplete="username"
            required
            defaultValue={ticket.email ?? ''}
            readOnly={ticket.email !== null}
            error={errorAt('email')}
          />
          <Input
            label="Password"
            name="password"
            type="password"
            required
            autoComplete={existing ? 'current-password' : 'new-password'}
            hint={existing ? undefined : 'At least 10 characters.'}
            error={errorAt('password')}
          />
        </>
      )}
    </Form>
  )
}
