'use client'

import { useState, type ReactElement, type ReactNode } from 'react'
import { Button, type ButtonLook } from './button'
import { callApi } from './call-api'
import { Dialog } from './dialog'
import { Input } from './field'
import { Form } from './form'
import { Notice } from './notice'
import { useAction } from './use-action'

interface ApiButtonProps extends ButtonLook {
  method?: string
  path: string
  body?: object
  /** Where to go afterwards. `{id}` stands for the id in the answer. */
  then?: string
  /** Asks first. With `field`, the dialog also takes one line of text, sent under that name. */
  confirm?: { title: string; text: ReactNode; button: string; field?: { name: string; label: string } }
  children: ReactNode
}

/** One call to the API as a button, for server components. */
export function ApiButton({
  method = 'POST',
  path,
  body,
  then,
  confirm,
  children,
  ...look
}: ApiButtonProps): ReactElement {
  const { run, busy, error } = useAction()
  const [open, setOpen] = useState(false)

  async function send(values: object = {}): Promise<string | undefined> {
    const { id } = await callApi<{ id?: string }>(method, path, { ...body, ...values }).catch((failure) => {
      setOpen(true)
      throw failure
    })
    setOpen(false)
    return then?.replace('{id}', id ?? '')
  }

  return (
    <>
      <Button {...look} disabled={busy} onClick={() => (confirm ? setOpen(true) : run(send))}>
        {children}
      </Button>
      {open && confirm && (
        <Dialog title={confirm.title} onClose={() => setOpen(false)}>
          <Form onSubmit={send} submitLabel={confirm.button} variant={look.variant === 'danger' ? 'danger' : 'primary'}>
            <div className="text-sm">{confirm.text}</div>
            {confirm.field && <Input {...confirm.field} required autoComplete="off" />}
          </Form>
        </Dialog>
      )}
      {open && error && (
        <Dialog title="That did not work" onClose={() => setOpen(false)}>
          <Notice tone="bad">{error.message}</Notice>
        </Dialog>
      )}
    </>
  )
}
