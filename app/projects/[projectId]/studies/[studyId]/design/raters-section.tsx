'use client'

import type { ReactElement } from 'react'
import { LinesAt, ListAt, NumberAt, SwitchAt, TextAt } from './controls'
import { CrowdFields } from './crowd-fields'

export function RatersSection(): ReactElement {
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        <NumberAt path="ratersPerItem" label="Raters per text" />
        <NumberAt
          path="quota"
          label="Screens per rater"
          placeholder="No limit"
          hint="Checks and repeats count; practice does not."
        />
        <NumberAt
          path="leaseMinutes"
          label="Minutes to hold a screen"
          hint="Then someone else can get it, and a crowd worker’s place too."
        />
      </div>
      <TextAt
        path="consent"
        label="Consent text"
        rows={3}
        hint="In Markdown. If you write one, raters must agree before they start."
      />
      <ListAt path="questionnaire" noun="question" blank={{ question: '', options: [], required: true }}>
        {(at) => (
          <>
            <TextAt path={`${at}.question`} label="Question about the rater" />
            <LinesAt path={`${at}.options`} label="Choices, one per line" hint="Leave it empty for a free answer." />
            <SwitchAt path={`${at}.required`} label="Needs an answer" />
          </>
        )}
      </ListAt>
      <CrowdFields />
    </>
  )
}
