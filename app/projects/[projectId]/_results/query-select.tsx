'use client'

import { useRouter } from 'next/navigation'
import type { ReactElement } from 'react'
import { Select } from '@/app/_ui/field'

interface QuerySelectProps {
  label: string
  current: string
  options: { value: string; label: string; href: string }[]
}

/** A choice among many that lives in the address. */
export function QuerySelect({ label, current, options }: QuerySelectProps): ReactElement {
  const router = useRouter()
  return (
    <Select
      label={label}
      key={current}
      defaultValue={current}
      onChange={({ target }) => router.push(options[target.selectedIndex].href, { scroll: false })}
    >
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  )
}
