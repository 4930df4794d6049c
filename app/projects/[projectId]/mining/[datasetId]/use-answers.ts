'use client'

import { useEffect, useState } from 'react'
import { callApi } from '@/app/_ui/call-api'

/** The answers to some GET requests, by path. Each is asked once, after the paths have stood still for `delayMs`. */
export function useAnswers<Answer>(
  paths: string[],
  delayMs = 0,
): { answers: Record<string, Answer | undefined>; error?: string } {
  const [answers, setAnswers] = useState<Record<string, Answer>>({})
  const [error, setError] = useState<string>()
  const missing = paths.filter((path) => !(path in answers)).join(' ')
  useEffect(() => {
    if (!missing) return
    const stop = new AbortController()
    const ask = async (path: string) =>
      [path, await callApi<Answer>('GET', path, undefined, { signal: stop.signal })] as const
    const timer = setTimeout(async () => {
      try {
        const fresh = Object.fromEntries(await Promise.all(missing.split(' ').map(ask)))
        setAnswers((known) => ({ ...known, ...fresh }))
        setError(undefined)
      } catch (failure) {
        if (!stop.signal.aborted) setError((failure as Error).message)
      }
    }, delayMs)
    return () => {
      clearTimeout(timer)
      stop.abort()
    }
  }, [missing, delayMs])
  return { answers, error }
}
