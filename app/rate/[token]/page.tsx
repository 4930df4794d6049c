import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import { cache, type ReactElement } from 'react'
import { getBriefing } from '@/lib/annotation/begin-rating'
import { unlessRefused } from '../../_session/page-access'
import { RatingPage } from './rating-page'

type Props = { params: Promise<{ token: string }> }

const load = cache((token: string) => unlessRefused(getBriefing(token)))

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await load((await params).token))?.title }
}

export default async function RatePage({ params }: Props): Promise<ReactElement> {
  const { token } = await params
  return <RatingPage token={token} briefing={(await load(token)) ?? notFound()} />
}
