'use client'

import { useCallback, useEffect, useState, type ReactElement } from 'react'
import { Button } from '../../../_ui/button'
import { callApi, type ApiError } from '../../../_ui/call-api'
import { Input } from '../../../_ui/field'
import { Frame } from '../../_rating/frame'
import { Stop } from '../../_rating/stop'
import { words } from '../../_rating/words'

interface JoinFormProps {
  token: string
  study: { title: string; language: keyof typeof words }
  participant: string | undefined
}

/** Joins from the browser, so that a link preview makes no rater. Asks for the id if the address lacks it. */
export function JoinForm({ token, study, participant }: JoinFormProps): ReactElement {
  const t = words[study.language]
  const [failure, setFailure] = useState<ApiError>()
  const join = useCallback(
    (id: string) =>
      callApi('POST /rate/join', { participant: id }, { bearer: token }).then(
        (personal) => location.replace(`/rate/${personal.token}`),
        setFailure,
      ),
    [token],
  )
  useEffect(() => {
    if (participant) void join(participant)
  }, [join, participant])

  const refused = failure?.status === 401 || failure?.status === 403
  return (
    <Frame briefing={study}>
      {refused && <Stop t={t} state="invalid" />}
      {!refused && (failure || !participant) && (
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
