'use client'

import type { ReactElement } from 'react'
import { Checkbox } from '@/app/_ui/field'
import type { Methods } from '@/lib/batches/list-methods'
import { hasOptions, OptionFields, type OptionValues } from './option-fields'

/** As the API takes it. */
export interface ScoringChoice {
  metrics: { name: string; options: OptionValues }[]
  lowerTokenized: boolean
}

export const noScoring: ScoringChoice = { metrics: [], lowerTokenized: false }

interface MetricPickerProps {
  /** The metrics on offer. */
  metrics: Methods['metrics']
  /** Whether the data set has references. */
  references?: boolean
  value: ScoringChoice
  onChange: (value: ScoringChoice) => void
}

export function MetricPicker({ metrics: all, references, value, onChange }: MetricPickerProps): ReactElement {
  // One that was chosen for another data set stays, so that it can be unticked.
  const metrics = all.filter(
    ({ name, usesReferences }) => references || !usesReferences || value.metrics.some((one) => one.name === name),
  )
  const set = (name: string, options?: OptionValues) =>
    onChange({
      ...value,
      metrics: metrics.flatMap((metric) =>
        metric.name !== name
          ? value.metrics.filter((other) => other.name === metric.name)
          : options
            ? [{ name, options }]
            : [],
      ),
    })
  const adjustable = value.metrics.flatMap(({ name, options }) =>
    metrics
      .filter((metric) => metric.name === name && hasOptions(metric.options))
      .map((metric) => ({ metric, options })),
  )
  return (
    <div className="space-y-5">
      <div className="space-y-5">
        {[...new Set(metrics.map(({ measures }) => measures))].map((measures) => (
          <fieldset key={measures}>
            <legend className="text-muted mb-2 text-xs font-medium capitalize">{measures}</legend>
            <div className="grid gap-x-6 gap-y-3 sm:grid-cols-2 lg:grid-cols-3">
              {metrics
                .filter((metric) => metric.measures === measures)
                .map(({ name, label, description }) => (
                  <Checkbox
                    key={name}
                    label={label}
                    hint={description}
                    checked={value.metrics.some((metric) => metric.name === name)}
                    onChange={({ target }) => set(name, target.checked ? {} : undefined)}
                  />
                ))}
            </div>
          </fieldset>
        ))}
      </div>
      <div className="space-y-3 border-t pt-4">
        <Checkbox
          label="Score lower-cased, tokenised text"
          hint="As the document-paraphrase paper does. The signatures record it."
          checked={value.lowerTokenized}
          onChange={({ target }) => onChange({ ...value, lowerTokenized: target.checked })}
        />
        {adjustable.map(({ metric, options }) => (
          <details key={metric.name}>
            <summary className="text-sm font-medium">Options of {metric.label}</summary>
            <div className="mt-3 pb-2">
              <OptionFields
                schema={metric.options}
                values={options}
                onChange={(changed) => set(metric.name, changed)}
              />
            </div>
          </details>
        ))}
      </div>
    </div>
  )
}
