'use client'

import type { ReactElement } from 'react'
import { Checkbox, Select } from '@/app/_ui/field'
import type { DatasetColumn } from '@/lib/corpora/dataset-columns'
import { ColumnFilters } from './column-filters'
import { ChoiceAt, ListAt, NumberAt, SwitchAt } from './controls'
import { useDraft } from './draft'

export interface DatasetChoice {
  id: string
  name: string
  systems: string[]
  /** Labels by name, of the metrics that it has been scored with. */
  metrics: Record<string, string>
  /** Known only for the data set that the saved draft uses. */
  columns: DatasetColumn[]
}

export function SampleSection({ dataset }: { dataset: DatasetChoice | undefined }): ReactElement {
  const { design, set, errorAt } = useDraft()
  const { systems: named, stratify, stratifyBy, where = [] } = design.sample
  const { systems = [], metrics = {}, columns = [] } = dataset ?? {}
  const groupings = columns
    .filter(({ of, distinct, values }) => of === 'source' && distinct > 1 && distinct <= values.length)
    .map(({ name }) => name)
  const chosen = named.length > 0 ? named : systems
  const toggle = (system: string): void =>
    set('sample.systems', chosen.includes(system) ? chosen.filter((other) => other !== system) : [...chosen, system])
  const [firstMetric] = Object.keys(metrics)
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        <NumberAt path="sample.size" label="Sources" hint="A smaller data set is used whole." />
        <NumberAt path="seed" label="Seed" hint="Fixes the sample and the orders." />
        <Select
          label="Drawn"
          value={stratifyBy ? `column ${stratifyBy}` : stratify ? `score ${stratify.metric}` : ''}
          hint={(stratify ?? stratifyBy) && 'Results are weighted, so that they still stand for the whole data set.'}
          error={errorAt('sample.stratify.metric') ?? errorAt('sample.stratifyBy')}
          onChange={({ target }) => {
            const [, by, name] = /^(\w+) (.*)/s.exec(target.value) ?? []
            set('sample', {
              ...design.sample,
              stratify: by === 'score' ? { metric: name, bins: stratify?.bins ?? 5 } : null,
              stratifyBy: by === 'column' ? name : undefined,
            })
          }}
        >
          <option value="">At random</option>
          {[...new Set([...groupings, ...(stratifyBy ? [stratifyBy] : [])])].map((name) => (
            <option key={name} value={`column ${name}`}>
              Evenly over {name}
            </option>
          ))}
          {Object.entries({ ...(stratify && { [stratify.metric]: stratify.metric }), ...metrics }).map(
            ([name, label]) => (
              <option key={name} value={`score ${name}`}>
                Evenly over {label}
              </option>
            ),
          )}
        </Select>
        {stratify && <NumberAt path="sample.stratify.bins" label="Bins" hint="Equally wide, over the score’s range." />}
      </div>
      <fieldset>
        <legend className="mb-1 text-sm font-medium">Systems</legend>
        <div className="grid max-h-64 gap-x-4 overflow-y-auto p-1 sm:grid-cols-3">
          {[...new Set([...systems, ...named])].map((system) => (
            <Checkbox
              key={system}
              label={system}
              error={dataset && !systems.includes(system) ? 'Not in this data set.' : undefined}
              checked={chosen.includes(system)}
              onChange={() => toggle(system)}
            />
          ))}
        </div>
      </fieldset>
      <SwitchAt path="sample.complete" label="Only sources that every chosen system has an output for" />
      {columns.length + where.length > 0 && <ColumnFilters columns={columns} />}
      {(firstMetric || design.sample.filters.length > 0) && (
        <ListAt path="sample.filters" noun="score filter" blank={{ metric: firstMetric ?? '', min: null, max: null }}>
          {(at) => (
            <div className="grid gap-3 sm:grid-cols-3">
              <ChoiceAt path={`${at}.metric`} label="Score" options={metrics} />
              <NumberAt path={`${at}.min`} label="At least" step="any" />
              <NumberAt path={`${at}.max`} label="At most" step="any" />
            </div>
          )}
        </ListAt>
      )}
    </>
  )
}
