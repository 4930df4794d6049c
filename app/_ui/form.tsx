'use client'

import { clsx } from 'clsx'
import type { ReactElement, ReactNode } from 'react'
import { Button, type ButtonLook } from './button'
import { Notice } from './notice'
import { OperationProgress } from './operation-progress'
import { useAction, type Action } from './use-action'

interface FormProps {
  /** Gets the named controls' values. If it returns an address, the browser goes there. */
  onSubmit: (values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>
  submitLabel: string
  variant?: ButtonLook['variant']
  className?: string
  /** Someone who is not signed in has no work under way, and may not ask for any. */
  signedOut?: boolean
  children?: ReactNode | ((errorAt: Action['errorAt']) => ReactNode)
}

/** A form with one button, which shows what the server refused. */
export function Form({
  onSubmit,
  submitLabel,
  variant = 'primary',
  className,
  signedOut,
  children,
}: FormProps): ReactElement {
  const { run, busy, error, errorAt } = useAction()
  return (
    <form
      // Should it be sent before the page's script has loaded, no password may end up in the address.
      method="post"
      className={clsx('space-y-4', className)}
      onSubmit={(event) => {
        event.preventDefault()
        const form = event.currentTarget
        void run(() => onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>, form))
      }}
    >
      {typeof children === 'function' ? children(errorAt) : children}
      {error && <Notice tone="bad">{error.message}</Notice>}
      {busy && !signedOut && <OperationProgress />}
      <Button type="submit" variant={variant} disabled={busy}>
        {submitLabel}
      </Button>
    </form>
  )
}
