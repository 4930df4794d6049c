'use client'

import { useState, type ReactElement, type ReactNode } from 'react'
import type { InputOf, JsonRoute } from '../api/v1/_endpoints/routes'
import { Button, type ButtonLook } from './button'
import { callApi } from './call-api'
import { Dialog } from './dialog'
import { Input } from './field'
import { Form } from './form'
import { Notice } from './notice'
import { useAction } from './use-action'

interface ApiButtonProps<R extends JsonRoute, Asked extends keyof InputOf<R>> extends ButtonLook {
  route: R
  /** All of the route's input, apart from the field that `confirm` asks for. */
  input: NoInfer<Omit<InputOf<R>, Asked>>
  /** Where to go afterwards. `{id}` stands for the id in the answer. */
  then?: string
  /** Asks first. With `field`, the dialog also takes one line of text, sent under that name. */
  confirm?: { title: string; text: ReactNode; button: string; field?: { name: Asked & string; label: string } }
  children: ReactNode
}

/** One call to the API as a button, for server components. */
export function ApiButton<R extends JsonRoute, Asked extends keyof InputOf<R> = never>({
  route,
  input,
  then,
  confirm,
  children,
  ...look
}: ApiButtonProps<R, Asked>): ReactElement {
  const { run, busy, error } = useAction()
  const [open, setOpen] = useState(false)

  async function send(values: object = {}): Promise<string | undefined> {
    const reply = await callApi(route, { ...input, ...values } as InputOf<R>).catch((failure) => {
      setOpen(true)
      throw failure
    })
    setOpen(false)
    return then?.replace('{id}', (reply as { id?: string }).id ?? '')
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
