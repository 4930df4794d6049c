import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { CopyField } from '@/app/_ui/copy-field'
import { Notice } from '@/app/_ui/notice'
import { getOpenLink } from '@/lib/annotation/open-link'
import { crowdAdvice } from '@/lib/studies/crowd-advice'
import type { StudyPage } from '../open-study-page'
import { PlacesForm } from './places-form'

const route = 'PUT /projects/{projectId}/studies/{studyId}/open-link'

export async function OpenLinkCard({ page: { actor, key, study } }: { page: StudyPage }): Promise<ReactElement> {
  const { address, state, places } = await getOpenLink(actor, key)
  const { participantParameter, completionCode, redirectUrl, places: designed } = study.design.recruitment
  const open = state === 'open'
  const advice = crowdAdvice(study.design)
  return (
    <Card
      title="Open link"
      description="One link for a crowd, as on Prolific. Each participant id becomes a rater, as long as there is a place."
      actions={state !== 'none' && <Badge tone={open ? 'good' : 'plain'}>{open ? 'Open' : 'Closed'}</Badge>}
    >
      {state === 'none' ? (
        <ApiButton route={route} input={{ ...key, enabled: true }}>
          Make an open link
        </ApiButton>
      ) : (
        <div className="space-y-3 text-sm">
          {address ? (
            <CopyField label="Open link" value={address} />
          ) : (
            <Notice tone="warn">
              This link still works, but it was made before the server’s secret changed, and so cannot be shown.
            </Notice>
          )}
          <p className="text-muted text-xs wrap-break-word">
            {open ? (
              <>
                Have the service add <code>?{participantParameter}=</code> and the id. Without it, the page asks for the
                id. {!completionCode && !redirectUrl && 'This design has no completion code.'}
              </>
            ) : (
              'Newcomers are turned away. Those who have begun can come back and finish.'
            )}
          </p>
          {advice.length > 0 && <Notice>{advice.join(' ')}</Notice>}
          <PlacesForm key={places} study={key} enabled={open} places={places} designed={designed ?? null} />
          <div className="flex flex-wrap gap-2 border-t pt-3">
            <ApiButton route={route} input={{ ...key, enabled: !open }}>
              {open ? 'Close the link' : 'Open the link again'}
            </ApiButton>
            <ApiButton
              variant="quiet"
              route={route}
              input={{ ...key, enabled: open, renew: true }}
              confirm={{
                title: 'Replace the address?',
                text: 'The old address stops working, also for those who are half way. Do this only if it has leaked or is lost.',
                button: 'Replace it',
              }}
            >
              Replace the address
            </ApiButton>
          </div>
        </div>
      )}
    </Card>
  )
}
