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

/** Makes the objects on the way if they are missing. `undefined` removes the field. */
export function withValue(design: Design, path: string, value: unknown): Design {
  const changed = structuredClone(design)
  const keys = path.split('.')
  const field = keys.pop() as string
  const parent = keys.reduce((part, key) => (part[key] ??= {}) as Tree, changed as Tree)
  if (value === undefined) delete parent[field]
  // A blank entry may be added to a list twice, and a clone of the design would keep the two as one object.
  else parent[field] = JSON.parse(JSON.stringify(value))
  return changed
}
