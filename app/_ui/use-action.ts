'use client'

import { useRouter } from 'next/navigation'
import { useState, useTransition } from 'react'
import { ApiError } from './call-api'

export interface Action {
  /** Runs the work. If it returns an address, goes there; otherwise reloads this page's data. */
  run: (work: () => Promise<unknown>) => Promise<void>
  busy: boolean
  error: ApiError | undefined
  /** The message for one field of the last input, such as `criteria.0.name`. */
  errorAt: (path: string) => string | undefined
}

export function useAction(): Action {
  const router = useRouter()
  const [working, setWorking] = useState(false)
  const [navigating, navigate] = useTransition()
  const [error, setError] = useState<ApiError>()

  async function run(work: () => Promise<unknown>): Promise<void> {
    setWorking(true)
    setError(undefined)
    try {
      const next = await work()
      navigate(() => {
        if (typeof next === 'string') router.push(next)
        router.refresh()
      })
    } catch (failure) {
      setError(failure instanceof ApiError ? failure : new ApiError(0, (failure as Error).message))
    } finally {
      setWorking(false)
    }
  }

  const errorAt = (path: string): string | undefined => error?.fields.find((field) => field.path === path)?.message
  return { run, busy: working || navigating, error, errorAt }
}
