'use client'

import type { ReactElement } from 'react'
import { Select } from '@/app/_ui/field'
import type { FilePreview } from '@/lib/corpora/preview-file'
import type { ContentKind } from '@/lib/corpora/upload-fields'
import type { TextUnit } from '@/lib/formats/read-plain-text'

/** What the user has said about how to read the file. */
export type Reading = { kind?: ContentKind; columns?: Record<string, string>; encoding?: string; textPer?: TextUnit }

const kinds: Record<ContentKind, string> = {
  pairs: 'Sources with outputs',
  texts: 'Texts or articles alone',
  lines: 'One system’s outputs, line by line',
}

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
}

const encodings = {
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
  preview?: FilePreview
  onChange: (reading: Reading) => void
}

export function ReadingFields({ reading, preview, onChange }: ReadingFieldsProps): ReactElement {
  const kind = reading.kind ?? preview?.kind
  const isPlain = preview?.format.startsWith('plain text')
  return (
    <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
      <Select
        label="The file holds"
        value={kind ?? ''}
        onChange={({ target }) => onChange({ encoding: reading.encoding, kind: target.value as ContentKind })}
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
      {preview &&
        !isPlain &&
        roles[preview.kind].map(({ role, label, without }, at) => {
          const value = reading.columns?.[role] ?? preview.mapping[role] ?? ''
          return (
            <Select
              key={`${preview.kind} ${role}`}
              label={label}
              className={at === 0 ? 'sm:col-start-1' : undefined}
              value={value}
              error={!value && !without ? 'Choose the column.' : undefined}
              onChange={({ target }) => {
                const others = Object.entries(reading.columns ?? {}).filter(
                  ([, header]) => !header || header !== target.value,
                )
                onChange({ ...reading, kind, columns: { ...Object.fromEntries(others), [role]: target.value } })
              }}
            >
              <option value="">{without ?? 'Choose…'}</option>
              {[...new Set(preview.headers)].map((header) => (
                <option key={header} value={header}>
                  {header}
                </option>
              ))}
            </Select>
          )
        })}
    </div>
  )
}
