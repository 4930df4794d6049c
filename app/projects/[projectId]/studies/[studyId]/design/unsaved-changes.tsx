'use client'

import type { ReactElement, ReactNode } from 'react'
import { Button } from '@/app/_ui/button'
import { Notice } from '@/app/_ui/notice'

interface UnsavedChangesProps {
  title: string
  /** The way to keep the changes, in words for its button. */
  keepLabel: string
  onKeep: () => void
  discardLabel?: string
  onDiscard: () => void
  busy: boolean
  children: ReactNode
}

/** Changes that are not in the study, and their author's choice of keeping them or giving them up. */
export function UnsavedChanges({
  title,
  keepLabel,
  onKeep,
  discardLabel = 'Discard my changes',
  onDiscard,
  busy,
  children,
}: UnsavedChangesProps): ReactElement {
  return (
    <Notice tone="warn" title={title}>
      <p>{children}</p>
      <div className="mt-2 flex flex-wrap gap-2">
        <Button variant="primary" size="small" disabled={busy} onClick={onKeep}>
          {keepLabel}
        </Button>
        <Button variant="danger" size="small" disabled={busy} onClick={onDiscard}>
          {discardLabel}
        </Button>
      </div>
    </Notice>
  )
}
