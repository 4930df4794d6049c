'use client'

import { useState, type ReactElement, type ReactNode } from 'react'
import type { InputOf, JsonRoute, ReplyOf } from '../api/v1/_endpoints/routes'
import { callApi } from './call-api'
import { CopyField } from './copy-field'
import { Form } from './form'
import { Notice } from './notice'

interface SecretFormProps<R extends JsonRoute> {
  route: R
  /** The part of the input that the form's controls do not give. */
  input?: Partial<InputOf<R>>
  submitLabel: string
  /** The field of the answer to show, what to call it, and what to do with it. */
  secret: { field: keyof ReplyOf<R>; label: string; advice: string }
  children?: ReactNode
}

/** A form whose answer is a link or a token that is shown only once. */
export function SecretForm<R extends JsonRoute>({
  route,
  input,
  submitLabel,
  secret,
  children,
}: SecretFormProps<R>): ReactElement {
  const [value, setValue] = useState<string>()
  async function submit(values: Record<string, string>, form: HTMLFormElement): Promise<void> {
    const reply = await callApi(route, { ...input, ...values } as InputOf<R>)
    setValue(String(reply[secret.field]))
    form.reset()
  }
  return (
    <div className="space-y-4">
      <Form submitLabel={submitLabel} onSubmit={submit}>
        {children}
      </Form>
      {value && (
        <Notice tone="good">
          <p className="mb-2">{secret.advice}</p>
          <CopyField label={secret.label} value={value} />
        </Notice>
      )}
    </div>
  )
}
