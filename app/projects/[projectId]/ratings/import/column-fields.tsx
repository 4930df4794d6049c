import type { ReactElement } from 'react'
import { Checkbox, Select } from '@/app/_ui/field'
import type { RatingsPreview } from '@/lib/ratings/imported/preview-ratings'

export interface Reading {
  layout?: 'long' | 'criteria' | 'raters'
  /** For a wide layout, the columns that hold scores. */
  wide?: string[]
  columns?: Record<string, string>
}

const layouts = { long: 'One rating a row', criteria: 'One column per criterion', raters: 'One column per rater' }
const roles = {
  item: 'Item',
  rater: 'Rater',
  score: 'Score',
  criterion: 'Criterion',
  system: 'System',
  source: 'Source text',
  output: 'Output text',
}
const unused = { long: [], criteria: ['score', 'criterion'], raters: ['score', 'rater'] }

export function ColumnFields({
  reading,
  preview,
  onChange,
}: {
  reading: Reading
  preview: RatingsPreview
  onChange: (reading: Reading) => void
}): ReactElement {
  const { headers, mapping, scoreColumns } = preview
  // MTurk's answers are found without being asked for.
  const found = !mapping.score && scoreColumns.length > 0
  const layout = reading.layout ?? (found ? 'criteria' : 'long')
  const wide = reading.wide ?? (found ? scoreColumns : [])
  const shown = Object.entries(roles).filter(([role]) => !(unused[layout] as string[]).includes(role))
  const taken = shown.map(([role]) => mapping[role])
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        <Select
          label="Layout"
          value={layout}
          onChange={({ target }) =>
            onChange({ layout: target.value as Reading['layout'], wide: [], columns: reading.columns })
          }
        >
          {Object.entries(layouts).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
        {shown.map(([role, label]) => (
          <Select
            key={role}
            label={label}
            value={reading.columns?.[role] ?? mapping[role] ?? ''}
            onChange={({ target }) => onChange({ ...reading, columns: { ...reading.columns, [role]: target.value } })}
          >
            <option value="">{['item', 'rater', 'score'].includes(role) ? 'Choose…' : 'None'}</option>
            {headers.map((header, at) => (
              <option key={at} value={header}>
                {header}
              </option>
            ))}
          </Select>
        ))}
      </div>
      {layout !== 'long' && (
        <fieldset>
          <legend className="mb-1 text-sm font-medium">Columns that hold scores</legend>
          <div className="flex max-h-64 flex-wrap gap-x-6 gap-y-1 overflow-y-auto">
            {headers
              .filter((header) => header && !taken.includes(header))
              .map((header, at) => (
                <Checkbox
                  key={at}
                  label={header}
                  checked={wide.includes(header)}
                  onChange={({ target }) =>
                    onChange({
                      ...reading,
                      layout,
                      wide: headers.filter((each) => (each === header ? target.checked : wide.includes(each))),
                    })
                  }
                />
              ))}
          </div>
        </fieldset>
      )}
    </>
  )
}
