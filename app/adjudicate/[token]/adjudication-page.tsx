'use client'

import { ArrowLeft, ListChecks } from 'lucide-react'
import { useState, type ReactElement } from 'react'
import type { Briefing } from '@/lib/studies/screen'
import { forget } from '../../_ui/browser-store'
import { Button, buttonClass } from '../../_ui/button'
import { Frame } from '../../rate/_rating/frame'
import { DisputeForm } from './dispute-form'
import { NotLoaded } from './not-loaded'
import { Overview } from './overview'
import { addressOf, useDesk, useLoaded, type Desk } from './use-desk'

interface AdjudicationPageProps {
  token: string
  briefing: Briefing
  /** For a researcher on their own link: the way back to the study. */
  studyPath?: string
}

function OpenDispute({ desk, briefing, id }: { desk: Desk; briefing: Briefing; id: string }): ReactElement {
  const loaded = useLoaded(() => desk.call('POST /adjudicate/disputes/{disputeId}/open', { disputeId: id }))
  const [discarded, setDiscarded] = useState(0)
  if (!loaded.value) return <NotLoaded {...loaded} />
  function discard(): void {
    forget(desk.draftKey(id))
    setDiscarded(discarded + 1)
  }
  return <DisputeForm key={discarded} {...{ desk, briefing, discard }} dispute={loaded.value} reload={loaded.reload} />
}

export function AdjudicationPage({ token, briefing, studyPath }: AdjudicationPageProps): ReactElement {
  const desk = useDesk(token)
  const { dispute } = desk.place
  return (
    <Frame
      briefing={briefing}
      controls={
        <div lang="en" className="flex gap-1">
          {dispute && (
            <Button variant="quiet" size="small" onClick={() => desk.go({})}>
              <ListChecks aria-hidden />
              <span className="max-sm:sr-only">All disputes</span>
            </Button>
          )}
          {studyPath && (
            <a href={studyPath} className={buttonClass({ variant: 'quiet', size: 'small' })}>
              <ArrowLeft aria-hidden />
              <span className="max-sm:sr-only">Back to the study</span>
            </a>
          )}
        </div>
      }
    >
      {dispute ? (
        <OpenDispute key={dispute} {...{ desk, briefing }} id={dispute} />
      ) : (
        <Overview key={addressOf(desk.place)} {...{ desk, briefing }} />
      )}
    </Frame>
  )
}
