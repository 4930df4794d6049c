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
  const given = joinStudyInput.safeParse({
    participant: [(await props.searchParams)[participantParameter]].flat().at(-1),
  })
  return <JoinForm token={token} study={study} participant={given.data?.participant} />
}
