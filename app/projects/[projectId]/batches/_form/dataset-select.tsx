'use client'

import type { ReactElement } from 'react'
import { Select } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import type { DatasetSummary } from '@/lib/corpora/list-datasets'

interface DatasetSelectProps {
  datasets: DatasetSummary[]
  counting: 'source' | 'output'
  value: string
  className?: string
  onChange: (id: string) => void
}

export function DatasetSelect({ datasets, counting, value, className, onChange }: DatasetSelectProps): ReactElement {
  return (
    <Select label="Data set" className={className} value={value} onChange={({ target }) => onChange(target.value)}>
      {datasets.map((dataset) => (
        <option key={dataset.id} value={dataset.id}>
          {dataset.name} ({counted(dataset[`${counting}s`], counting)})
        </option>
      ))}
    </Select>
  )
}
