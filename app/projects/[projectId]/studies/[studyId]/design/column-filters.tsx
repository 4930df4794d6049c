'use client'

import type { ReactElement } from 'react'
import { Checkbox, Select } from '@/app/_ui/field'
import type { DatasetColumn } from '@/lib/corpora/dataset-columns'
import type { Sample } from '@/lib/studies/design'
import { LinesAt, ListAt } from './controls'
import { useDraft } from './draft'

type Filter = NonNullable<Sample['where']>[number]

function Values({ at, filter, column }: { at: string; filter: Filter; column?: DatasetColumn }): ReactElement {
  const { set, errorAt } = useDraft()
  const path = `${at}.values`
  if (!column || column.distinct > column.values.length)
    return <LinesAt path={path} label="Is one of these, one per line" />
  const counts = new Map(column.values.map(({ value, count }) => [value, count]))
  return (
    <fieldset>
      <legend className="text-sm font-medium">Is one of</legend>
      <div className="grid gap-x-4 p-1 sm:grid-cols-3">
        {[...new Set([...counts.keys(), ...filter.values])].map((value) => (
          <Checkbox
            key={value}
            label={`${value} (${(counts.get(value) ?? 0).toLocaleString('en')})`}
            checked={filter.values.includes(value)}
            onChange={({ target }) =>
              set(path, target.checked ? [...filter.values, value] : filter.values.filter((other) => other !== value))
            }
          />
        ))}
      </div>
      {errorAt(path) && (
        <p className="text-bad text-xs font-medium" data-invalid>
          {errorAt(path)}
        </p>
      )}
    </fieldset>
  )
}

/** Limits a sample to outputs with certain values in the data set's extra columns. */
export function ColumnFilters({ columns }: { columns: DatasetColumn[] }): ReactElement {
  const { set, errorAt } = useDraft()
  return (
    <ListAt<Filter> path="sample.where" noun="column filter" blank={{ column: columns[0]?.name ?? '', values: [] }}>
      {(at, filter) => (
        <>
          <Select
            label="Column"
            value={filter.column}
            error={errorAt(`${at}.column`)}
            onChange={({ target }) => set(at, { column: target.value, values: [] })}
          >
            {[...new Set([...columns.map(({ name }) => name), filter.column])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
          <Values at={at} filter={filter} column={columns.find(({ name }) => name === filter.column)} />
        </>
      )}
    </ListAt>
  )
}
