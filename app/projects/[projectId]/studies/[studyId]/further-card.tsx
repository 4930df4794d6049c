import { CornerDownRight } from 'lucide-react'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { counted, dateTime } from '@/app/_ui/format'
import { relatedStudies } from '@/lib/studies/related-studies'
import { ExtendDialog } from './extend-dialog'
import { FollowUpDialog } from './follow-up-dialog'
import type { StudyPage } from './open-study-page'

/** What came after a launch, and the two ways to go on. */
export async function FurtherCard({
  page: { actor, key, study, canEdit },
}: {
  page: StudyPage
}): Promise<ReactElement | null> {
  const { later } = await relatedStudies(actor, key)
  const { name, design, status, extensions } = study
  if (!canEdit && later.length + extensions.length === 0) return null
  return (
    <Card
      title="Going further"
      description={
        canEdit &&
        'Was this a pilot? A follow-up lets you change the wording and draws new sources. Is the study just too small? More sources join the same results.'
      }
    >
      <div className="space-y-4 text-sm">
        <ul className="space-y-1 wrap-break-word empty:hidden">
          {extensions.map(({ at, sources, before, reason, fingerprint }) => (
            <li key={fingerprint}>
              Extended from {before.sources.toLocaleString('en')} to {counted(before.sources + sources, 'source')} on{' '}
              {dateTime(at)}, after {counted(before.ratings, 'rating')}. <bdi className="text-muted">{reason}</bdi>
            </li>
          ))}
          {later.map(({ id, name }) => (
            <li key={id}>
              Followed by{' '}
              <Link className="link" href={`/projects/${key.projectId}/studies/${id}/changes`} prefetch={false}>
                {name}
              </Link>
              .
            </li>
          ))}
        </ul>
        {canEdit && (
          <div className="flex flex-wrap gap-2">
            <FollowUpDialog study={key} name={name} size={design.sample.size}>
              <CornerDownRight aria-hidden />
              Start a follow-up study
            </FollowUpDialog>
            <ExtendDialog study={key} suggested={Math.ceil(design.sample.size / 2)} closed={status === 'closed'} />
          </div>
        )}
      </div>
    </Card>
  )
}
