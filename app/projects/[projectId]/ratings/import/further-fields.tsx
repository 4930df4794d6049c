import type { ReactElement } from 'react'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import type { SheetMeaning } from '@/lib/formats/sheet'
import type { RepeatRule } from '@/lib/ratings/repeat-rules'
import { encodings } from '../../data/upload/reading-fields'
import { laidOut, toggled, type ReadingProps } from './reading'

const repeatRules: Record<RepeatRule, string> = {
  refuse: 'Stop, and name the line',
  first: 'Keep the first',
  last: 'Keep the last',
  mean: 'Use their mean',
}

const sheetMeanings: Record<SheetMeaning, string> = {
  first: 'The first that fits',
  systems: 'A sheet for each system',
  raters: 'A sheet for each rater',
  criteria: 'A sheet for each criterion',
  together: 'All, as one table',
}

const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ))

/** The choices that few files need. A file that cannot be opened has no preview, and may need them most. */
export function FurtherFields({
  reading,
  preview,
  onChange,
}: Omit<ReadingProps, 'preview'> & Partial<Pick<ReadingProps, 'preview'>>): ReactElement {
  const { sheetNames = [], mapping = {}, columns = [], criteria = [] } = preview ?? {}
  const { scoreColumns = [], lowerIsBetter = [] } = reading
  const numeric = columns.filter(({ header, extra, numbers }) => (extra && numbers) || scoreColumns.includes(header))
  return (
    <div className="grid items-start gap-4 sm:grid-cols-2 lg:grid-cols-4">
      <Select
        label="If a rater rated a text twice"
        hint="Every report names the rule."
        value={reading.repeated ?? 'refuse'}
        onChange={({ target }) => onChange({ ...reading, repeated: target.value as RepeatRule })}
      >
        {optionsOf(repeatRules)}
      </Select>
      {!preview?.format.startsWith('JSON') && (
        <Select
          label="The first row"
          value={reading.noHeader ? 'data' : ''}
          onChange={({ target }) => onChange(laidOut(reading, { noHeader: Boolean(target.value) }))}
        >
          {optionsOf({ '': 'Names the columns', data: 'Is data: there is no header' })}
        </Select>
      )}
      {sheetNames.length > 1 && (
        <Select
          label="Sheets"
          value={reading.sheet ? `:${reading.sheet}` : (reading.sheets ?? preview?.sheets)}
          onChange={({ target: { value } }) => {
            const sheet = value.startsWith(':') ? value.slice(1) : undefined
            onChange(laidOut(reading, { sheet, sheets: sheet ? undefined : (value as SheetMeaning) }))
          }}
        >
          {optionsOf({
            ...sheetMeanings,
            ...Object.fromEntries(sheetNames.map((name) => [`:${name}`, `Only ${name}`])),
          })}
        </Select>
      )}
      <Select
        label="Encoding"
        value={reading.encoding ?? ''}
        onChange={({ target }) => onChange({ ...reading, encoding: target.value })}
      >
        {optionsOf({ '': 'Detect', ...encodings })}
      </Select>
      {mapping.system && (
        <Input
          label="Separator of systems that share a text"
          maxLength={10}
          hint="With “+”, the system “a+b” counts for both a and b."
          value={reading.systemSeparator ?? ''}
          onChange={({ target }) => onChange({ ...reading, systemSeparator: target.value.trim() }, true)}
        />
      )}
      {criteria.some(({ kind }) => kind === 'category') && (
        <Input
          label="Separator of labels"
          maxLength={10}
          hint="With “;”, the answer “a;b” is both labels."
          value={reading.labelSeparator ?? ''}
          onChange={({ target }) => onChange({ ...reading, labelSeparator: target.value.trim() }, true)}
        />
      )}
      {numeric.length > 0 && (
        <fieldset className="col-span-full min-w-0">
          <legend className="mb-1 text-sm font-medium">Columns that hold your own automatic scores</legend>
          <div className="flex flex-wrap gap-x-6 gap-y-1">
            {numeric.map(({ header }) => (
              <div key={header} className="min-w-0">
                <Checkbox
                  label={header}
                  checked={scoreColumns.includes(header)}
                  onChange={({ target }) =>
                    onChange({
                      ...reading,
                      scoreColumns: toggled(scoreColumns, header, target.checked),
                      lowerIsBetter: toggled(lowerIsBetter, header, false),
                    })
                  }
                />
                {scoreColumns.includes(header) && (
                  <Checkbox
                    className="ml-6"
                    label="Lower is better"
                    aria-label={`Lower is better for ${header}`}
                    checked={lowerIsBetter.includes(header)}
                    onChange={({ target }) =>
                      onChange({ ...reading, lowerIsBetter: toggled(lowerIsBetter, header, target.checked) })
                    }
                  />
                )}
              </div>
            ))}
          </div>
        </fieldset>
      )}
    </div>
  )
}
