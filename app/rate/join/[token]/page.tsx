import type { ReactElement } from 'react'
import { describeOpenLink, joinStudyInput } from '@/lib/annotation/open-link'
import { orNotFound } from '../../../_session/page-access'
import { JoinForm } from './join-form'

export default async function JoinPage(props: {
  params: Promise<{ token: string }>
  searchParams: Promise<Record<string, string | string[] | undefined>>
}): Promise<ReactElement> {
  const { token } = await props.params
  const { participantParameter, ...study } = await orNotFound(describeOpenLink(token))
  const query = await props.searchParams
  const lastValue = (name: string): string | undefined => [query[name]].flat().at(-1)
  const { participant, assignmentId } = joinStudyInput.shape
  return (
    <JoinForm
      token={token}
      study={study}
      participant={participant.safeParse(lastValue(participantParameter)).data}
      assignmentId={assignmentId.safeParse(lastValue('assignmentId')).data}
    />
  )
}
