'use client'

import type { ReactElement } from 'react'
import { screenTypeOf, type Criterion } from '@/core/questions/question'
import { ChoiceAt, ListAt, NumberAt, SwitchAt } from './controls'
import { CriterionFields } from './criterion-fields'
import { useDraft } from './draft'
import { editors } from './editors/list'

const blank: Criterion = { name: '', label: '', ...editors.scale.blank, showsSource: true, measures: 'other' }

/** Which outputs meet on the screens of the comparisons. */
function ComparedOutputs({ systems }: { systems: string[] }): ReactElement {
  const { criteria, sample } = useDraft().design
  const forms = criteria.map((criterion) => screenTypeOf(criterion).form)
  const sizes = [forms.includes('best-worst') && 4, forms.includes('ranking') && 5].filter(Boolean)
  const sampled = sample.systems.length > 0 ? sample.systems : systems
  return (
    <>
      <h3 className="pt-2 text-sm font-semibold">Which outputs are compared</h3>
      <div className="grid gap-3 sm:grid-cols-3">
        <ChoiceAt
          optional
          path="comparisons.baseline"
          label="Systems meet"
          options={[
            ['', 'Each other, equally often'],
            ...sampled.map((system) => [system, `The baseline ${system}`] as const),
          ]}
        />
        <NumberAt
          optional
          path="comparisons.screensPerSource"
          label="Screens per source, at most"
          placeholder="Until all have met"
          hint="With fewer, the pairs take turns across the sources."
        />
        {sizes.length > 0 && (
          <NumberAt optional path="comparisons.size" label="Outputs on a screen" placeholder={sizes.join(' or ')} />
        )}
      </div>
      <SwitchAt
        optional
        path="comparisons.showIdentical"
        label="Show identical outputs too"
        hint="Otherwise systems with the same output tie, and nobody is asked."
      />
    </>
  )
}

export function CriteriaSection({ systems, columns }: { systems: string[]; columns: string[] }): ReactElement {
  const { criteria } = useDraft().design
  const comparisons = criteria.filter(({ kind }) => kind === 'comparison').length
  return (
    <>
      <ListAt path="criteria" noun="criterion" blank={blank}>
        {(at, criterion) => <CriterionFields {...{ at, criterion, columns }} />}
      </ListAt>
      {comparisons < criteria.length && (
        <ChoiceAt
          path="layout"
          label="Outputs of one source"
          className="max-w-sm"
          hint={comparisons > 0 && 'Comparisons have screens of their own.'}
          options={{ single: 'One at a time', 'side-by-side': 'Side by side, shuffled' }}
        />
      )}
      <SwitchAt
        path="highlightDifferences"
        label="Highlight words that differ from the source"
        hint="This speeds up reading, but steers a diversity rating."
      />
      {comparisons > 0 && <ComparedOutputs systems={systems} />}
    </>
  )
}
