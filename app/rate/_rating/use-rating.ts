'use client'

import { useCallback, useEffect, useRef, useState } from 'react'
import type { Step } from '@/lib/annotation/step'
import type { Receipt, Submission } from '@/lib/annotation/submit-screen'
import type { Feedback } from '@/lib/studies/feedback'
import { forget, keep, kept } from '../../_ui/browser-store'
import { callApi, type ApiError } from '../../_ui/call-api'
import type { InputOf, JsonRoute, ReplyOf } from '../../api/v1/_endpoints/routes'
import { backOff, mayPass, TIMEOUT_MS } from './retry'

export type Note = 'offline' | 'offlineUnsaved' | 'recovered' | 'tooLate' | 'refused' | 'failedRequest'

export interface RatingState {
  step?: Step | { state: 'invalid' | 'withdrawn' | 'unreachable'; done?: never }
  feedback?: Feedback
  /** The practice screen that the feedback is about comes once more. */
  comesAgain?: boolean
  note?: Note
  /** An answer is on its way, or waiting for the server. */
  busy: boolean
}

type StepRoute = 'POST /rate/begin' | 'POST /rate/next' | 'POST /rate/finish'

export interface Rating extends RatingState {
  submit: (submission: Omit<Submission, 'key'>) => Promise<void>
  /** Any other request whose answer is the next step. */
  advance: <R extends StepRoute>(route: R, input: InputOf<R>) => Promise<void>
  withdraw: () => Promise<void>
  call: <R extends JsonRoute>(route: R, input: InputOf<R>) => Promise<ReplyOf<R>>
}

const POLL_MS = 10_000

/** What a rater has entered on a screen and not yet sent is kept in the browser, under keys that start with this. */
export const draftKeyOf = (screenId: string): string => `draft:${screenId}`

/** Enough to tell raters on one browser apart, without leaving the link itself behind. */
export const raterKeyOf = (kind: string, token: string): string => `${kind}:${token.slice(0, 8)}:`

/** The rater's conversation with the server. An answer is written to the browser's storage before it is sent, and stays there until the server has it. */
export function useRating(token: string): Rating {
  const [state, setState] = useState<RatingState>({ busy: true })
  const sending = useRef(false)
  const started = useRef(false)
  const outbox = raterKeyOf('outbox', token)

  const call = useCallback(
    <R extends JsonRoute>(route: R, input: InputOf<R>) =>
      callApi(route, input, { bearer: token, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    [token],
  )

  const advance = useCallback(
    async <R extends StepRoute>(route: R, input: InputOf<R>): Promise<void> => {
      try {
        const step = await call<StepRoute>(route, input)
        setState(({ note }) => ({ step, note: note === 'failedRequest' ? undefined : note, busy: false }))
      } catch (error) {
        const { status } = error as ApiError
        if (status === 401) setState({ step: { state: 'invalid' }, busy: false })
        else if (route === 'POST /rate/next') setState({ step: { state: 'unreachable' }, busy: false })
        else setState((old) => ({ ...old, note: 'failedRequest' }))
      }
    },
    [call],
  )

  const deliver = useCallback(
    async (submission: Submission, waited: boolean): Promise<Receipt | undefined> => {
      const safe = keep(outbox + submission.key, submission)
      for (let failures = 0; ; failures++) {
        try {
          const receipt = await call('POST /rate/screens/{screenId}', submission)
          keep(outbox + submission.key, undefined)
          forget(draftKeyOf(submission.screenId))
          setState((old) => ({ ...old, note: waited || failures > 0 ? 'recovered' : undefined }))
          return receipt
        } catch (error) {
          const failure = error as ApiError
          if (!mayPass(failure)) {
            keep(outbox + submission.key, undefined)
            setState((old) => ({ ...old, note: failure.status === 409 ? 'tooLate' : 'refused' }))
            return undefined
          }
          setState((old) => ({ ...old, note: safe ? 'offline' : 'offlineUnsaved' }))
          await backOff(failures)
        }
      }
    },
    [call, outbox],
  )

  useEffect(() => {
    if (started.current) return
    started.current = true
    void (async () => {
      for (const submission of kept<Submission>(outbox)) await deliver(submission, true)
      await advance('POST /rate/next', {})
    })()
  }, [advance, deliver, outbox])

  const polling = ['waiting', 'paused', 'not-launched', 'unreachable'].includes(state.step?.state ?? '') && !state.busy
  useEffect(() => {
    if (!polling) return
    const timer = setInterval(() => void advance('POST /rate/next', {}), POLL_MS)
    return () => clearInterval(timer)
  }, [advance, polling])

  async function submit(answer: Omit<Submission, 'key'>): Promise<void> {
    if (sending.current) return
    sending.current = true
    setState((old) => ({ ...old, busy: true }))
    const key = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(2)).join('')}`
    const receipt = await deliver({ ...answer, key }, false)
    // After practice the screen stays, with its feedback, until the rater moves on.
    if (receipt)
      setState((old) => ({
        ...old,
        step: receipt.feedback ? old.step : receipt.next,
        feedback: receipt.feedback,
        comesAgain: receipt.next.state === 'screen' && receipt.next.screen.practice?.again,
        busy: false,
      }))
    else await advance('POST /rate/next', {})
    sending.current = false
  }

  async function withdraw(): Promise<void> {
    await call('DELETE /rate', { confirm: true })
    if (state.step?.state === 'screen') forget(draftKeyOf(state.step.screen.id))
    setState({ step: { state: 'withdrawn' }, busy: false })
  }

  return { ...state, submit, advance, withdraw, call }
}
