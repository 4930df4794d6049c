'use client'

import type { ReactElement } from 'react'
import { Select } from '@/app/_ui/field'
import type { DataPreview } from '@/lib/corpora/preview-file'
import type { ContentKind } from '@/lib/corpora/upload-fields'
import { type Reading, type Use, usedAs, withUses } from './reading'

const labels: Record<Use, string> = {
  column: 'Extra column',
  reference: 'Reference',
  score: 'Own score, higher is better',
  lower: 'Own score, lower is better',
  omitted: 'Leave out',
}

const offered: Partial<Record<ContentKind, Use[]>> = {
  pairs: ['column', 'reference', 'score', 'lower', 'omitted'],
  texts: ['column', 'reference', 'omitted'],
  references: ['reference', 'omitted'],
  scores: ['score', 'lower', 'column', 'omitted'],
}

interface OtherColumnsProps {
  reading: Reading
  preview: DataPreview
  onChange: (reading: Reading) => void
}

/** What becomes of each column besides the texts, the item and the system. */
export function OtherColumns({ reading, preview, onChange }: OtherColumnsProps): ReactElement | null {
  const uses = offered[preview.kind] ?? []
  if (preview.others.length === 0 || uses.length === 0) return null
  return (
    <fieldset className="min-w-0">
      <legend className="text-sm font-semibold">The other columns</legend>
      <p className="text-muted mt-1 mb-3 max-w-prose text-sm">
        {uses.includes('column') &&
          'An extra column can filter pairs, shape a sample and break down results. Viewers see it too. '}
        {uses.includes('reference') && 'Outputs are scored against references. '}
        {uses.includes('score') && 'Your own scores work like any metric, so check which way is better.'}
      </p>
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        {preview.others.map((other) => {
          const use = usedAs(other, preview, reading)
          const couldBeScore = other.numbers && use === 'column' && uses.includes('score')
          return (
            <Select
              key={other.at}
              label={<span className="wrap-anywhere">{other.name}</span>}
              value={use}
              disabled={other.ofRows && use === 'omitted'}
              hint={
                other.ofRows
                  ? 'It differs between rows of the same output.'
                  : couldBeScore
                    ? 'It holds numbers. Is it a score?'
                    : undefined
              }
              onChange={({ target }) =>
                onChange(withUses(reading, preview, new Map([[other.at, target.value as Use]])))
              }
            >
              {uses.map((value) => (
                <option key={value} value={value}>
                  {labels[value]}
                </option>
              ))}
            </Select>
          )
        })}
      </div>
    </fieldset>
  )
}
