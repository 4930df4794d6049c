'use client'

import { type ReactElement, useId, useState } from 'react'
import { Button } from '@/app/_ui/button'
import { Input, Select } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import type { DatasetColumn } from '@/lib/corpora/dataset-columns'

/** Asks for a column and one of its values. `onAdd` gets them as the filter takes them. */
export function ColumnFilter({
  columns,
  onAdd,
}: {
  columns: DatasetColumn[]
  onAdd: (filter: string) => void
}): ReactElement {
  const [name, setName] = useState(columns[0].name)
  const { values, distinct, of } = columns.find((column) => column.name === name) ?? columns[0]
  const listId = useId()
  return (
    <form
      className="bg-sunken grid grid-cols-2 items-end gap-3 rounded-lg p-3 sm:grid-cols-[1fr_1fr_auto]"
      onSubmit={(event) => {
        event.preventDefault()
        onAdd(`${name}=${new FormData(event.currentTarget).get('value')}`)
      }}
    >
      <Select label="Column" value={name} onChange={({ target }) => setName(target.value)}>
        {columns.map((column) => (
          <option key={column.name} value={column.name}>
            {column.name}
          </option>
        ))}
      </Select>
      {values.length > 0 && values.length === distinct ? (
        <Select key={name} label="Value" name="value">
          {values.map(({ value, count }) => (
            <option key={value} value={value}>
              {value} ({counted(count, of)})
            </option>
          ))}
          <option value="">Empty</option>
        </Select>
      ) : (
        <Input key={name} label="Value" name="value" list={listId} maxLength={700} autoComplete="off" />
      )}
      <datalist id={listId}>
        {values.map(({ value }) => (
          <option key={value} value={value} />
        ))}
      </datalist>
      <Button type="submit" variant="primary">
        Apply
      </Button>
    </form>
  )
}
