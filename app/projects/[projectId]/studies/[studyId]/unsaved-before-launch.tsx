'use client'

import Link from 'next/link'
import type { ReactNode } from 'react'
import { Notice } from '@/app/_ui/notice'
import { useKeptEdits } from './design/use-edit'

interface UnsavedProps {
  studyId: string
  userId: string
  path: string
  className?: string
}

/** A launch fixes the saved design, so it warns of changes that only this browser has. */
export function UnsavedBeforeLaunch({ studyId, userId, path, className }: UnsavedProps): ReactNode {
  const [edits] = useKeptEdits(studyId, userId)
  if (edits.length === 0) return null
  return (
    <Notice tone="warn" title="You have changes that were not saved" className={className}>
      The study would be launched without them.{' '}
      <Link className="link" href={`${path}/design`}>
        Save or discard them first
      </Link>
    </Notice>
  )
}
