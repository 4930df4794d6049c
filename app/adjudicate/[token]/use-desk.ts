'use client'

import { useSearchParams } from 'next/navigation'
import { useEffect, useEffectEvent, useState } from 'react'
import type { InputOf, JsonRoute, ReplyOf } from '../../api/v1/_endpoints/routes'
import { callApi, type ApiError } from '../../_ui/call-api'
import { TIMEOUT_MS } from '../../rate/_rating/retry'

/** Where the adjudicator is. It is the address's query, so that reloading and going back work. */
export interface Place {
  dispute?: string
  show?: 'open' | 'decided' | 'changed'
  offset?: string
}

export interface Desk {
  place: Place
  go: (place: Place) => void
  /** Goes to the next dispute, or to the overview if there is none. */
  goOn: (after?: string) => Promise<void>
  call: <R extends JsonRoute>(route: R, input: InputOf<R>) => Promise<ReplyOf<R>>
  /** Where unsaved work on a dispute stays in this browser. */
  draftKey: (disputeId: string) => string
}

export const addressOf = (place: Place): string => `?${new URLSearchParams({ ...place })}`

export function useDesk(token: string): Desk {
  const query = useSearchParams()
  const call: Desk['call'] = (route, input) =>
    callApi(route, input, { bearer: token, signal: AbortSignal.timeout(3 * TIMEOUT_MS) })
  const go = (place: Place): void => history.pushState(null, '', addressOf(place))
  return {
    place: Object.fromEntries(query),
    go,
    call,
    async goOn(after) {
      const { id } = await call('POST /adjudicate/next', { after })
      go(id ? { dispute: id } : {})
    },
    // A part of the token tells two people at one computer apart, and opens nothing.
    draftKey: (disputeId) => `adjudication:${token.slice(0, 8)}:${disputeId}`,
  }
}

export interface Loaded<Value> {
  value?: Value
  error?: ApiError
  reload: () => Promise<void>
}

/** Loads once when the component appears. A reload that fails leaves the last value in place. */
export function useLoaded<Value>(load: () => Promise<Value>): Loaded<Value> {
  const [state, setState] = useState<Omit<Loaded<Value>, 'reload'>>({})
  const reload = (): Promise<void> =>
    load().then(
      (value) => setState({ value }),
      (error: ApiError) => setState((old) => ({ ...old, error })),
    )
  const first = useEffectEvent(reload)
  useEffect(() => void first(), [])
  return { ...state, reload }
}
