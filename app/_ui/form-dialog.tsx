'use client'

import { useState, type ComponentProps, type ReactElement, type ReactNode } from 'react'
import { Button, type ButtonLook } from './button'
import { Dialog } from './dialog'
import { Form } from './form'

interface FormDialogProps extends ComponentProps<typeof Form> {
  title: string
  /** The content of the button that opens it. */
  opener: ReactNode
  look?: ButtonLook
}

/** A button that opens a form, which closes once it has been accepted. */
export function FormDialog({ title, opener, look, onSubmit, ...form }: FormDialogProps): ReactElement {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button {...look} onClick={() => setOpen(true)}>
        {opener}
      </Button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Form
            {...form}
            onSubmit={async (values, element) => {
              const next = await onSubmit(values, element)
              if (typeof next !== 'string') setOpen(false)
              return next
            }}
          />
        </Dialog>
      )}
    </>
  )
}
