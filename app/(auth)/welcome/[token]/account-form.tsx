'use client'

import { useState, type ReactElement } from 'react'
import type { TicketView } from '@/lib/projects/redeem-ticket'
import { Button } from '../../../_ui/button'
import { callApi } from '../../../_ui/call-api'
import { Input } from '../../../_ui/field'
import { Form } from '../../../_ui/form'
import { signInWithPassword } from '../../sign-in-with-password'

export function AccountForm({ token, ticket }: { token: string; ticket: TicketView }): ReactElement {
  const reset = ticket.kind === 'reset'
  const taken = ticket.kind === 'invitation' && ticket.hasAccount
  const [separate, setSeparate] = useState(false)
  const existing = taken && !separate

  async function submit({ name, email, password }: Record<string, string>): Promise<string> {
    if (!existing) await callApi('POST /account', { token, name, email, password, separate })
    await signInWithPassword(email, password)
    if (existing) await callApi('POST /account/memberships', { token })
    return '/'
  }

  return (
    <>
      <Form
        signedOut
        key={String(separate)}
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
      {taken && !ticket.confirmed && (
        <div className="space-y-2 border-t pt-4">
          <p className="text-muted text-sm">
            {separate
              ? 'Your new account shares nothing with the other one. Your password tells them apart when you sign in.'
              : 'An account with this address exists. If you did not make it, you can have one of your own.'}
          </p>
          <Button size="small" onClick={() => setSeparate(!separate)}>
            {separate ? 'Use the account that exists' : 'That account is not mine'}
          </Button>
        </div>
      )}
    </>
  )
}
