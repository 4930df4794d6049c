'use client'

import { useCallback, useEffect, useState, type ReactElement } from 'react'
import { Button } from '../../../_ui/button'
import { callApi, type ApiError } from '../../../_ui/call-api'
import { Input } from '../../../_ui/field'
import { Frame } from '../../_rating/frame'
import { backOff, mayPass, TIMEOUT_MS } from '../../_rating/retry'
import { Stop } from '../../_rating/stop'
import { wordsOf, type Spoken } from '../../_rating/words'

interface JoinFormProps {
  token: string
  study: Spoken & { title: string }
  participant: string | undefined
  /** MTurk adds it to the address. */
  assignmentId?: string
}

/** The same id gives the same rater, so a request whose answer was lost is safe to repeat. */
async function keepJoining(
  token: string,
  input: { participant: string; assignmentId?: string },
  onFailure: (failure: ApiError) => void,
): Promise<void> {
  for (let failures = 0; ; failures++) {
    try {
      const options = { bearer: token, signal: AbortSignal.timeout(TIMEOUT_MS) }
      const personal = await callApi('POST /rate/join', input, options)
      return location.replace(`/rate/${personal.token}`)
    } catch (error) {
      onFailure(error as ApiError)
      if (!mayPass(error as ApiError)) return
      await backOff(failures)
    }
  }
}

/** Joins from the browser, so that a link preview makes no rater. Asks for the id if the address lacks it. */
export function JoinForm({ token, study, participant, assignmentId }: JoinFormProps): ReactElement {
  const t = wordsOf(study)
  const [failure, setFailure] = useState<ApiError>()
  const join = useCallback(
    (id: string) => keepJoining(token, { participant: id, assignmentId }, setFailure),
    [token, assignmentId],
  )
  useEffect(() => {
    if (participant) void join(participant)
  }, [join, participant])

  const refused = failure?.status === 401 || failure?.status === 403
  const stop = refused ? 'invalid' : failure && mayPass(failure) && 'unreachable'
  return (
    <Frame briefing={study}>
      {stop && <Stop t={t} state={stop} />}
      {!stop && (failure || !participant) && (
        <form
          method="post"
          className="m-auto w-full max-w-md space-y-4 p-4"
          onSubmit={(event) => {
            event.preventDefault()
            void join(new FormData(event.currentTarget).get('participant') as string)
          }}
        >
          <Input
            label={t.participant}
            hint={t.participantHint}
            error={failure && t.failedRequest}
            name="participant"
            defaultValue={participant}
            required
            maxLength={200}
          />
          <Button type="submit" variant="primary" size="large">
            {t.next}
          </Button>
        </form>
      )}
    </Frame>
  )
}
