'use client'

import { signOut } from 'next-auth/react'
import { useState, type ReactElement } from 'react'
import { signInWithPassword } from '../(auth)/sign-in-with-password'
import { Button } from '../_ui/button'
import { callApi } from '../_ui/call-api'
import { Input } from '../_ui/field'
import { Form } from '../_ui/form'
import { Notice } from '../_ui/notice'
import { useAction } from '../_ui/use-action'

export function SignOut(): ReactElement {
  const { run } = useAction()
  return <Button onClick={() => run(() => signOut({ redirect: false }).then(() => '/sign-in'))}>Sign out</Button>
}

export function PasswordForm({ email }: { email: string }): ReactElement {
  const [changed, setChanged] = useState(false)
  async function submit(values: Record<string, string>, form: HTMLFormElement): Promise<void> {
    setChanged(false)
    await callApi('PUT /account/password', { current: values.current, password: values.password })
    await signInWithPassword(email, values.password)
    form.reset()
    setChanged(true)
  }
  return (
    <Form submitLabel="Change the password" onSubmit={submit}>
      {(errorAt) => (
        <>
          <Input
            label="Current password"
            name="current"
            type="password"
            autoComplete="current-password"
            required
            error={errorAt('current')}
          />
          <Input
            label="New password"
            name="password"
            type="password"
            autoComplete="new-password"
            required
            hint="At least 10 characters."
            error={errorAt('password')}
          />
          {changed && <Notice tone="good">Your password has been changed.</Notice>}
        </>
      )}
    </Form>
  )
}
