'use client'

import type { ReactElement } from 'react'
import { Notice } from '@/app/_ui/notice'
import { crowdAdvice } from '@/lib/studies/crowd-advice'
import { NumberAt, TextAt } from './controls'
import { useDraft } from './draft'

export function CrowdFields(): ReactElement {
  const advice = crowdAdvice(useDraft().design)
  return (
    <>
      <h3 className="pt-2 text-sm font-semibold">For a crowd that comes by the open link</h3>
      <div className="grid gap-3 sm:grid-cols-2">
        <NumberAt
          optional
          path="recruitment.places"
          label="Places"
          placeholder="As many as the work needs"
          hint="The most people who may be working or have completed. A dropout’s place comes free."
        />
        <TextAt
          path="recruitment.participantParameter"
          label="Participant id parameter"
          hint="PROLIFIC_PID for Prolific, and workerId for MTurk."
        />
        <TextAt path="recruitment.completionCode" label="Completion code" hint="For those who have done their part." />
        <TextAt path="recruitment.redirectUrl" label="Address to return to" placeholder="https://" />
        <TextAt
          optional
          path="recruitment.screenedOutCode"
          label="Code if screened out"
          hint="For those who fail the practice, skip every screen or are excluded."
        />
        <TextAt optional path="recruitment.screenedOutUrl" label="Address if screened out" placeholder="https://" />
        <TextAt
          optional
          path="recruitment.turnedAwayCode"
          label="Code if turned away"
          hint="For those who get no place, lose theirs or decline."
        />
        <TextAt optional path="recruitment.turnedAwayUrl" label="Address if turned away" placeholder="https://" />
      </div>
      <p className="text-muted text-xs">
        On Prolific, make a completion path for each of the three, and let the last two request a return.
      </p>
      {advice.length > 0 && <Notice>{advice.join(' ')}</Notice>}
    </>
  )
}
