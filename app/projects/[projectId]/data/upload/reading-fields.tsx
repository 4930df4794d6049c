'use client'

import { type ReactElement, useState } from 'react'
import { Checkbox, Select } from '@/app/_ui/field'
import type { DataPreview } from '@/lib/corpora/preview-file'
import type { ContentKind } from '@/lib/corpora/upload-fields'
import type { TextUnit } from '@/lib/formats/read-plain-text'
import { type Reading, withRole } from './reading'

const kinds: Record<ContentKind, string> = {
  pairs: 'Sources with outputs',
  texts: 'Texts or articles alone',
  lines: 'One system’s outputs, line by line',
  references: 'References, in a table',
  'reference-lines': 'References, line by line',
  scores: 'Your own scores',
}

const matching = [
  { role: 'item', label: 'Item column', without: 'None: match by the source' },
  { role: 'source', label: 'Source column', without: 'None' },
]

/** `without` says what happens to an optional role that has no column. */
const roles: Record<ContentKind, { role: string; label: string; without?: string }[]> = {
  pairs: [
    { role: 'source', label: 'Source column' },
    { role: 'output', label: 'Output column' },
    { role: 'item', label: 'Item column', without: 'None: number the sources' },
    { role: 'system', label: 'System column', without: 'None: all from one system' },
  ],
  texts: [
    { role: 'text', label: 'Text column' },
    { role: 'id', label: 'Id column', without: 'None: number the texts' },
    { role: 'domain', label: 'Web domain column', without: 'None' },
  ],
  lines: [],
  references: matching,
  'reference-lines': [],
  scores: [...matching, { role: 'system', label: 'System column', without: 'None: all of one system' }],
}

export const encodings = {
  'windows-1250': 'Central European (Windows)',
  'windows-1251': 'Cyrillic (Windows)',
  'windows-1252': 'Western (Windows)',
  'windows-1253': 'Greek (Windows)',
  'windows-1254': 'Turkish (Windows)',
  'windows-1255': 'Hebrew (Windows)',
  'windows-1256': 'Arabic (Windows)',
  macintosh: 'Western (old Mac)',
  gb18030: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
}

interface ReadingFieldsProps {
  reading: Reading
  preview?: DataPreview
  onChange: (reading: Reading) => void
}

/** No header begins with a space. */
const PER_SYSTEM = ' per system'

export function ReadingFields({ reading, preview, onChange }: ReadingFieldsProps): ReactElement {
  const kind = reading.kind ?? preview?.kind
  const isPlain = preview?.format.startsWith('plain text')
  // The headers are remembered, so that a choice of systems that the server refuses can be undone.
  const [written, setWritten] = useState<string[]>([])
  if (preview && preview.asWritten !== written) setWritten(preview.asWritten)
  const { encoding, noHeader, sheet, sheets, systems } = reading
  /** Another layout has other columns, so what was said about them goes. */
  const layOut = (layout: Reading) => onChange({ kind: reading.kind, encoding, noHeader, sheet, sheets, ...layout })
  const hasSystems = kind === 'pairs' || kind === 'scores'
  return (
    <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
      <Select
        label="The file holds"
        value={kind ?? ''}
        onChange={({ target }) => layOut({ kind: target.value as ContentKind, sheets: undefined })}
      >
        {!kind && <option value="" />}
        {Object.entries(kinds).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      <Select
        label="Encoding"
        value={reading.encoding ?? ''}
        onChange={({ target }) => onChange({ ...reading, encoding: target.value })}
      >
        <option value="">Detect</option>
        {Object.entries(encodings).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      {isPlain && kind === 'texts' && (
        <Select
          label="One text per"
          value={preview?.format.split(' ').at(-1)}
          onChange={({ target }) => onChange({ ...reading, textPer: target.value as TextUnit })}
        >
          <option value="line">Line</option>
          <option value="paragraph">Paragraph, ended by an empty line</option>
          <option value="file">File</option>
        </Select>
      )}
      {!isPlain && !preview?.format.startsWith('JSON') && (
        <Select
          label="The first row"
          value={noHeader ? 'data' : ''}
          onChange={({ target }) => layOut({ noHeader: Boolean(target.value) })}
        >
          <option value="">Names the columns</option>
          <option value="data">Is data: there is no header</option>
        </Select>
      )}
      {preview && preview.sheetNames.length > 1 && (
        <Select
          label="Sheets"
          value={
            sheet ? `:${sheet}` : preview.sheets === 'systems' || preview.sheets === 'together' ? preview.sheets : ''
          }
          onChange={({ target: { value } }) =>
            layOut(
              value.startsWith(':')
                ? { sheet: value.slice(1), sheets: undefined }
                : { sheet: undefined, sheets: (value || 'first') as Reading['sheets'] },
            )
          }
        >
          <option value="">The first that fits</option>
          {hasSystems && <option value="systems">A sheet for each system</option>}
          <option value="together">All, as one table</option>
          {preview.sheetNames.map((name) => (
            <option key={name} value={`:${name}`}>
              Only {name}
            </option>
          ))}
        </Select>
      )}
      {preview &&
        !isPlain &&
        roles[preview.kind].map(({ role, label, without }, at) => {
          const perSystem = role === (preview.kind === 'pairs' ? 'output' : 'system')
          if (systems && role === 'system' && !perSystem) return null
          const value = systems && perSystem ? PER_SYSTEM : (reading.columns?.[role] ?? preview.mapping[role] ?? '')
          const headers = (systems && perSystem ? written : preview.headers).filter(Boolean)
          return (
            <Select
              key={`${preview.kind} ${role}`}
              label={label}
              className={at === 0 ? 'sm:col-start-1' : undefined}
              value={value}
              error={!value && !without ? 'Choose the column.' : undefined}
              onChange={({ target }) => {
                const { output: _output, system: _system, ...columns } = reading.columns ?? {}
                if (target.value === PER_SYSTEM) layOut({ kind, columns, systems: [] })
                else if (systems && perSystem) layOut(withRole({ kind, columns }, role, target.value))
                else onChange(withRole({ ...reading, kind }, role, target.value))
              }}
            >
              <option value="">{without ?? 'Choose…'}</option>
              {perSystem && <option value={PER_SYSTEM}>A column for each system…</option>}
              {[...new Set(headers)].map((header) => (
                <option key={header} value={header}>
                  {header}
                </option>
              ))}
            </Select>
          )
        })}
      {systems && (
        <fieldset className="col-span-full min-w-0">
          <legend className="mb-1 text-sm font-medium">Which columns are systems?</legend>
          <div className="flex flex-wrap gap-x-6 gap-y-1">
            {[...new Set(written)]
              .filter((header) => header && header !== preview?.mapping.source && header !== preview?.mapping.item)
              .map((header) => (
                <Checkbox
                  key={header}
                  label={header}
                  checked={systems.includes(header)}
                  onChange={({ target }) =>
                    layOut({
                      columns: reading.columns,
                      systems: written.filter((one) => (one === header ? target.checked : systems.includes(one))),
                    })
                  }
                />
              ))}
          </div>
        </fieldset>
      )}
    </div>
  )
}
