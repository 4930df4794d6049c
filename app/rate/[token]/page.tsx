import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import { cache, type ReactElement } from 'react'
import { getBriefing } from '@/lib/annotation/begin-rating'
import { studyOfLink } from '@/lib/annotation/study-of-link'
import { unlessRefused } from '../../_session/page-access'
import { sessionActor } from '../../_session/session-actor'
import { RatingPage } from './rating-page'

type Props = { params: Promise<{ token: string }> }

const load = cache((token: string) => unlessRefused(getBriefing(token)))

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await load((await params).token))?.title }
}

export default async function RatePage({ params }: Props): Promise<ReactElement> {
  const { token } = await params
  const briefing = (await load(token)) ?? notFound()
  const actor = await sessionActor()
  const study = actor && (await unlessRefused(studyOfLink(actor, token)))
  const studyPath = study ? `/projects/${study.projectId}/studies/${study.studyId}` : undefined
  return <RatingPage {...{ token, briefing, studyPath }} />
}
