import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import { cache, type ReactElement } from 'react'
import { getAdjudicatorBriefing } from '@/lib/adjudication/open-dispute'
import { ownStudy } from '@/lib/adjudication/sitting'
import { unlessRefused } from '../../_session/page-access'
import { sessionActor } from '../../_session/session-actor'
import { AdjudicationPage } from './adjudication-page'

type Props = { params: Promise<{ token: string }> }

const load = cache((token: string) => unlessRefused(getAdjudicatorBriefing(token)))

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await load((await params).token))?.title }
}

export default async function AdjudicatePage({ params }: Props): Promise<ReactElement> {
  const { token } = await params
  const briefing = (await load(token)) ?? notFound()
  const actor = await sessionActor()
  const study = actor && (await unlessRefused(ownStudy(actor, token)))
  const studyPath = study ? `/projects/${study.projectId}/studies/${study.studyId}/adjudication` : undefined
  return <AdjudicationPage {...{ token, briefing, studyPath }} />
}
