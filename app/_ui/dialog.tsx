'use client'

import { clsx } from 'clsx'
import { X } from 'lucide-react'
import { useEffect, useId, useRef, type ReactElement, type ReactNode } from 'react'
import { Button } from './button'

interface DialogProps {
  title: string
  onClose: () => void
  closeLabel?: string
  wide?: boolean
  children: ReactNode
}

/** A modal dialog that is open for as long as it is rendered. The browser traps and restores the focus. */
export function Dialog({ title, onClose, closeLabel = 'Close', wide, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  useEffect(() => {
    dialog.current?.showModal()
    dialog.current
      ?.querySelector<HTMLElement>('input:not([readonly]), textarea, select')
      ?.focus({ preventScroll: true })
  }, [])
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      // React lets the event bubble up from a dialog within this one.
      onClose={({ target, currentTarget }) => target === currentTarget && onClose()}
      className={clsx(
        'bg-surface text-ink m-auto w-[calc(100%-1.5rem)] rounded-xl border p-5 text-start font-normal whitespace-normal shadow-xl backdrop:bg-black/50',
        wide ? 'max-w-3xl' : 'max-w-lg',
      )}
    >
      <div className="mb-3 flex items-start justify-between gap-4">
        <h2 id={titleId} className="min-w-0 text-lg font-semibold wrap-break-word">
          {title}
        </h2>
        <Button variant="quiet" size="small" aria-label={closeLabel} onClick={() => dialog.current?.close()}>
          <X aria-hidden />
        </Button>
      </div>
      {children}
    </dialog>
  )
}
