'use client'

import { createContext, useContext } from 'react'
import type { Design } from '@/lib/studies/design'

/** The design being edited. Paths are dotted, as in the server's errors: `criteria.0.name`. */
export interface Draft {
  design: Design
  set: (path: string, value: unknown) => void
  errorAt: (path: string) => string | undefined
  /** A launched study is shown, not edited. */
  fixed: boolean
}

export const DraftContext = createContext<Draft | null>(null)

export const useDraft = (): Draft => useContext(DraftContext) as Draft

type Tree = Record<string, unknown>

export const valueAt = (design: Design, path: string): unknown =>
  path.split('.').reduce<unknown>((part, key) => (part as Tree | undefined)?.[key], design)

export function withValue(design: Design, path: string, value: unknown): Design {
  const changed = structuredClone(design)
  const cut = path.lastIndexOf('.')
  const parent = (cut < 0 ? changed : valueAt(changed, path.slice(0, cut))) as Tree
  parent[path.slice(cut + 1)] = value
  return changed
}
