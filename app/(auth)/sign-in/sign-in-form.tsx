'use client'

import type { ReactElement } from 'react'
import { Input } from '../../_ui/field'
import { Form } from '../../_ui/form'
import { signInWithPassword } from '../sign-in-with-password'

export function SignInForm({ then }: { then: string }): ReactElement {
  return (
    <Form
      signedOut
      submitLabel="Sign in"
      onSubmit={({ email, password }) => signInWithPassword(email, password).then(() => then)}
    >
      <Input label="Email" name="email" type="email" autoComplete="username" required />
      <Input label="Password" name="password" type="password" autoComplete="current-password" required />
    </Form>
  )
}
