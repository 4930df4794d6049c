'use client'

import { clsx } from 'clsx'
import { useId, type ComponentProps, type ReactElement, type ReactNode } from 'react'

export interface Labelled {
  label: ReactNode
  hint?: ReactNode
  error?: string
  /** Goes on the wrapper, for placing the field in a grid. */
  className?: string
}

interface ControlProps {
  id: string
  'aria-describedby'?: string
  'aria-invalid'?: true
}

/** A label, a hint and an error around any control. */
export function Field(props: Labelled & { children: (control: ControlProps) => ReactNode }): ReactElement {
  const { label, hint, error, className, children } = props
  const id = useId()
  const note = error ?? hint
  return (
    <div className={clsx('min-w-0', className)}>
      <label htmlFor={id} className="mb-1 block text-sm font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': note ? `${id}-note` : undefined, 'aria-invalid': error ? true : undefined })}
      {note && (
        <p id={`${id}-note`} className={clsx('mt-1 text-xs', error ? 'text-bad font-medium' : 'text-muted')}>
          {note}
        </p>
      )}
    </div>
  )
}

export function Input({ label, hint, error, className, ...props }: Labelled & ComponentProps<'input'>): ReactElement {
  return (
    <Field {...{ label, hint, error, className }}>
      {(control) => <input className="control" {...control} {...props} />}
    </Field>
  )
}

export function Textarea({
  label,
  hint,
  error,
  className,
  ...props
}: Labelled & ComponentProps<'textarea'>): ReactElement {
  return (
    <Field {...{ label, hint, error, className }}>
      {(control) => <textarea rows={3} className="control block" {...control} {...props} />}
    </Field>
  )
}

export function Select({ label, hint, error, className, ...props }: Labelled & ComponentProps<'select'>): ReactElement {
  return (
    <Field {...{ label, hint, error, className }}>
      {(control) => <select className="control" {...control} {...props} />}
    </Field>
  )
}

/** A checkbox, or with `type="radio"` a radio button. */
export function Checkbox({
  label,
  hint,
  error,
  className,
  ...props
}: Labelled & ComponentProps<'input'>): ReactElement {
  const id = useId()
  const note = error ?? hint
  return (
    <div className={clsx('flex gap-2.5', className)}>
      <input
        id={id}
        type="checkbox"
        className="mt-1 size-4 shrink-0"
        aria-describedby={note ? `${id}-note` : undefined}
        aria-invalid={error ? true : undefined}
        {...props}
      />
      <div className="min-w-0 text-sm">
        <label htmlFor={id} className="block leading-6 wrap-break-word">
          {label}
        </label>
        {note && (
          <p id={`${id}-note`} className={clsx('text-xs', error ? 'text-bad font-medium' : 'text-muted')}>
            {note}
          </p>
        )}
      </div>
    </div>
  )
}
