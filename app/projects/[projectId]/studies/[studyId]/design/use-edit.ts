'use client'

import { useEffect, useState } from 'react'
import { keep, kept } from '@/app/_ui/browser-store'
import type { Design } from '@/lib/studies/design'
import type { StudyView } from '@/lib/studies/get-study'

/** Unsaved changes to a study, with the version from which they began. */
export interface Edit {
  /** Each tab has its own, so that none overwrites or clears another's changes. */
  id: string
  /** The name of the browser tab in which they were made. */
  tab?: string
  at: number
  version: string
  datasetId: string
  design: Design
}

export interface Editing {
  /** Undefined while nothing has been changed. */
  edit?: Edit
  change: (update: (old: Edit) => Edit) => void
  /** Changes from an earlier visit or another tab that were never saved. */
  earlier: Edit[]
  restore: (edit: Edit) => void
  /** For changes that have been saved, or that their author has given up. */
  drop: (edit: Edit) => void
}

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-')

const prefixOf = (studyId: string, userId: string): string => `design:${userId}:${studyId}:`

/** A tab keeps its name through a reload, and shares it with no other. */
const thisTab = (): string => (window.name ||= newId())

export const madeInThisTab = ({ tab }: Edit): boolean => tab === window.name

/** The unsaved changes that this browser keeps for a study, from all its tabs, and a way to read them again. */
export function useKeptEdits(studyId: string, userId: string): [Edit[], () => void] {
  const prefix = prefixOf(studyId, userId)
  const [stored, setStored] = useState<Edit[]>([])
  useEffect(() => {
    const read = (): void => setStored(kept<Edit>(prefix))
    read()
    addEventListener('storage', read)
    return () => removeEventListener('storage', read)
  }, [prefix])
  return [stored, () => setStored(kept<Edit>(prefix))]
}

/** The changes being made to a study. They stay in the browser until they are saved or given up. */
export function useEdit(study: StudyView, userId: string): Editing {
  const prefix = prefixOf(study.id, userId)
  const [edit, setEdit] = useState<Edit>()
  const [stored, readAgain] = useKeptEdits(study.id, userId)

  useEffect(() => {
    if (!edit || keep(prefix + edit.id, edit)) return
    // The browser cannot keep them, so it has to ask.
    const ask = (event: Event): void => event.preventDefault()
    addEventListener('beforeunload', ask)
    return () => removeEventListener('beforeunload', ask)
  }, [edit, prefix])

  function change(update: (old: Edit) => Edit): void {
    const [at, tab] = [Date.now(), thisTab()]
    const first = { id: newId(), at, version: study.version, datasetId: study.datasetId ?? '', design: study.design }
    setEdit((old = first) => ({ ...update(old), at, tab }))
  }

  function drop({ id }: Edit): void {
    keep(prefix + id, undefined)
    readAgain()
    setEdit((old) => (old?.id === id ? undefined : old))
  }

  function restore(chosen: Edit): void {
    drop(chosen)
    setEdit({ ...chosen, id: newId(), tab: thisTab() })
  }

  return { edit, change, earlier: stored.filter(({ id }) => id !== edit?.id), restore, drop }
}
