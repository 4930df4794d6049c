'use client'

import { useEffect, useState } from 'react'
import type { InputOf, JsonRoute, ReplyOf } from '../api/v1/_endpoints/routes'
import { callApi } from './call-api'

/** The answer to each input, in their order. Each is asked once, after the inputs have stood still for `delayMs`. */
export function useReplies<R extends JsonRoute>(
  route: R,
  inputs: InputOf<R>[],
  delayMs = 0,
): { answers: (ReplyOf<R> | undefined)[]; error?: string } {
  const [answers, setAnswers] = useState<Record<string, ReplyOf<R>>>({})
  const [error, setError] = useState<string>()
  const keys = inputs.map((input) => JSON.stringify(input))
  const missing = keys.filter((key) => !(key in answers)).join('\n')
  useEffect(() => {
    if (!missing) return
    const stop = new AbortController()
    const ask = async (key: string) => [key, await callApi(route, JSON.parse(key), { signal: stop.signal })] as const
    const timer = setTimeout(async () => {
      try {
        const fresh = Object.fromEntries(await Promise.all(missing.split('\n').map(ask)))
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
  }, [route, missing, delayMs])
  return { answers: keys.map((key) => answers[key]), error }
}
