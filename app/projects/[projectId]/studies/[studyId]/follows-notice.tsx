import Link from 'next/link'
import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { Notice } from '@/app/_ui/notice'
import { listOf } from '@/lib/stats/format'
import type { StudyPreview } from '@/lib/studies/preview-study'
import { relatedStudies } from '@/lib/studies/related-studies'
import type { StudyPage } from './open-study-page'

const RATERS = {
  any: 'Anyone may rate.',
  new: 'Whoever took part before is turned away.',
  passed: 'Only those who passed are admitted.',
}

/** Before a launch: what the draft takes from earlier studies, or that it repeats one without following it. */
export async function FollowsNotice({
  page: { actor, key, study, path, canEdit },
  preview: { repeats, sources },
}: {
  page: StudyPage
  preview: StudyPreview
}): Promise<ReactElement | null> {
  const { design, version } = study
  if (repeats) {
    const follows = { study: repeats.id, sources: 'new', raters: 'any' } as const
    return (
      <Notice title={`This draft draws the sources of “${repeats.name}” again`}>
        <p>It has the same data set and the same seed. If that study was its pilot, let it follow that one.</p>
        {canEdit && (
          <ApiButton
            size="small"
            className="mt-2"
            route="PUT /projects/{projectId}/studies/{studyId}"
            input={{ ...key, version, design: { ...design, follows } }}
          >
            Follow it, with new sources
          </ApiButton>
        )}
      </Notice>
    )
  }
  if (!design.follows) return null
  const { earlier } = await relatedStudies(actor, key)
  const leavesOut = design.follows.sources === 'new'
  return (
    <Notice>
      This study follows {listOf(earlier.map(({ name }) => `“${name}”`))},{' '}
      {leavesOut ? 'whose sources are left out' : 'whose sources may be drawn again'}.{' '}
      {leavesOut && sources < design.sample.size && 'That leaves fewer than the design asks for. '}
      {RATERS[design.follows.raters]}{' '}
      <Link className="link" href={`${path}/changes`} prefetch={false}>
        See what has changed
      </Link>
    </Notice>
  )
}
