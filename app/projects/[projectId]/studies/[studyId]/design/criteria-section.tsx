'use client'

import type { ReactElement } from 'react'
import type { Criterion } from '@/lib/studies/design'
import { isSlider, labelledPoints } from '@/lib/studies/scale'
import { ChoiceAt, ListAt, NumberAt, SwitchAt, TextAt } from './controls'

const blank: Criterion = {
  name: '',
  label: '',
  question: '',
  min: 1,
  max: 5,
  labels: {},
  showsSource: true,
  measures: 'other',
}

const measures = {
  diversity: 'Diversity',
  meaning: 'Meaning kept',
  coherence: 'Coherence',
  fluency: 'Fluency',
  quality: 'Overall quality',
  other: 'Something else',
}

export function CriteriaSection(): ReactElement {
  return (
    <>
      <ListAt path="criteria" noun="criterion" blank={blank}>
        {(at, criterion) => (
          <>
            <div className="grid gap-3 sm:grid-cols-3">
              <TextAt path={`${at}.label`} label="Label" />
              <TextAt path={`${at}.name`} label="Name in exports" />
              <ChoiceAt path={`${at}.measures`} label="Higher means more" options={measures} />
            </div>
            <div className="grid grid-cols-2 gap-3 sm:grid-cols-[1fr_5.5rem_5.5rem]">
              <TextAt path={`${at}.question`} label="Question or statement" className="max-sm:col-span-2" />
              <NumberAt path={`${at}.min`} label="Lowest" />
              <NumberAt path={`${at}.max`} label="Highest" />
            </div>
            <div className="grid grid-cols-[repeat(auto-fit,minmax(7.5rem,1fr))] gap-3">
              {labelledPoints(criterion).map((point) => (
                <TextAt key={point} path={`${at}.labels.${point}`} label={`Words for ${point}`} />
              ))}
            </div>
            {isSlider(criterion) && (
              <p className="text-muted text-xs">With more than eleven points, this is a slider.</p>
            )}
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
        )}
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
