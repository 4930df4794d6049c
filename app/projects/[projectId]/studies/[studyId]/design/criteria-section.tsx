'use client'

import type { ReactElement } from 'react'
import { inputs } from '@/app/rate/_rating/inputs/list'
import { words } from '@/app/rate/_rating/words'
import type { Criterion } from '@/core/questions/question'
import { ChoiceAt, ListAt, SwitchAt, TextAt } from './controls'
import { editors } from './editors/list'

const blank: Criterion = { name: '', label: '', ...editors.scale.blank, showsSource: true, measures: 'other' }

const measures = {
  diversity: 'Diversity',
  meaning: 'Meaning kept',
  coherence: 'Coherence',
  fluency: 'Fluency',
  quality: 'Overall quality',
  other: 'Something else',
}

/** The rater's own input, to look at. The fields above it say the same to a screen reader. */
function AsRatersSeeIt({ at, criterion }: { at: string; criterion: Criterion }): ReactElement {
  const { Input } = inputs[criterion.kind]
  return (
    <div inert aria-hidden className="bg-surface max-w-2xl rounded-lg border border-dashed p-3">
      <p className="text-muted mb-2 text-xs font-medium">As raters see it</p>
      <Input t={words.en} name={at} criterion={{ ...criterion, label: '' }} value={undefined} onChange={() => {}} />
    </div>
  )
}

export function CriteriaSection(): ReactElement {
  return (
    <>
      <ListAt path="criteria" noun="criterion" blank={blank}>
        {(at, criterion) => {
          const { Settings } = editors[criterion.kind]
          return (
            <>
              <div className="grid gap-3 sm:grid-cols-3">
                <TextAt path={`${at}.label`} label="Label" />
                <TextAt path={`${at}.name`} label="Name in exports" />
                <ChoiceAt path={`${at}.measures`} label="Higher means more" options={measures} />
              </div>
              <Settings at={at} question={criterion} />
              <AsRatersSeeIt at={at} criterion={criterion} />
              <SwitchAt
                path={`${at}.showsSource`}
                label="Show the source"
                hint={
                  criterion.showsSource
                    ? undefined
                    : 'Rated one text at a time, by raters who have never seen its source.'
                }
              />
            </>
          )
        }}
      </ListAt>
      <ChoiceAt
        path="layout"
        label="Outputs of one source"
        className="max-w-sm"
        options={{ single: 'One at a time', 'side-by-side': 'Side by side, shuffled' }}
      />
      <SwitchAt
        path="highlightDifferences"
        label="Highlight words that differ from the source"
        hint="This speeds up reading, but steers a diversity rating."
      />
    </>
  )
}
