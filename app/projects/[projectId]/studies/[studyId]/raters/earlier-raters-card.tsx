import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { Card } from '@/app/_ui/card'
import { CopyField } from '@/app/_ui/copy-field'
import { counted } from '@/app/_ui/format'
import { listEarlierRaters } from '@/lib/annotation/list-earlier-raters'
import { listOf } from '@/lib/stats/format'
import type { StudyPage } from '../open-study-page'

/** As many as one request may add. */
const MOST_NAMES = 1000

/** Who the earlier studies let in or keep out, in the forms that recruiting needs. */
export async function EarlierRatersCard({
  page: { actor, key, study, canEdit },
}: {
  page: StudyPage
}): Promise<ReactElement | null> {
  const rule = study.design.follows?.raters ?? 'any'
  if (!canEdit || rule === 'any') return null
  const { items } = await listEarlierRaters(actor, key)
  const listed = items.filter(({ passed }) => rule === 'new' || passed)
  const ids = listed.filter(({ viaOpenLink }) => viaOpenLink).map(({ label }) => label)
  const names = listed.filter(({ viaOpenLink, enrolled }) => !viaOpenLink && !enrolled).map(({ label }) => label)
  const people = counted(listed.length, 'person', 'people')
  return (
    <Card
      title={rule === 'new' ? 'Earlier raters are left out' : 'Only those who passed are admitted'}
      description={
        rule === 'new'
          ? `So far, ${people} took part in the studies before this one.`
          : `So far, ${people} passed the earlier study.`
      }
    >
      {ids.length + names.length > 0 && (
        <div className="space-y-4 text-sm">
          {ids.length > 0 && (
            <div className="space-y-2">
              <p>
                Put these participant ids on your crowd platform’s {rule === 'new' ? 'blocklist' : 'allowlist'}, so that
                nobody comes only to be turned away.
              </p>
              <CopyField label="Participant ids" value={ids.join(', ')} />
            </div>
          )}
          {names.length > 0 && (
            <p className="wrap-break-word">
              {rule === 'new' ? 'No personal link is made for' : 'Still without a link to this study:'} {listOf(names)}.
            </p>
          )}
          {names.length > 0 && rule === 'passed' && (
            <ApiButton
              route="POST /projects/{projectId}/studies/{studyId}/raters"
              input={{ ...key, names: names.slice(0, MOST_NAMES) }}
            >
              Give them links
            </ApiButton>
          )}
        </div>
      )}
    </Card>
  )
}
