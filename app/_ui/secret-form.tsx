'use client'

import { useState, type ReactElement, type ReactNode } from 'react'
import { callApi } from './call-api'
import { CopyField } from './copy-field'
import { Form } from './form'
import { Notice } from './notice'

interface SecretFormProps {
  path: string
  submitLabel: string
  /** The field of the answer to show, what to call it, and what to do with it. */
  secret: { field: 'link' | 'token'; label: string; advice: string }
  children: ReactNode
}

/** A form whose answer is a link or a token that is shown only once. */
export function SecretForm({ path, submitLabel, secret, children }: SecretFormProps): ReactElement {
  const [value, setValue] = useState<string>()
  async function submit(values: Record<string, string>, form: HTMLFormElement): Promise<void> {
    setValue((await callApi<Record<string, string>>('POST', path, values))[secret.field])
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
