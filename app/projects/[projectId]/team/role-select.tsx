'use client'

import type { ReactElement } from 'react'
import { roles, type Role } from '@/lib/projects/roles'
import { callApi } from '../../../_ui/call-api'
import { Select } from '../../../_ui/field'
import { useAction } from '../../../_ui/use-action'

export function RoleSelect({ path, name, role }: { path: string; name: string; role: Role }): ReactElement {
  const { run, busy, error } = useAction()
  return (
    <Select
      label={<span className="sr-only">Role of {name}</span>}
      className="w-36 *:first:mb-0"
      value={role}
      disabled={busy}
      error={error?.message}
      onChange={({ target }) => run(() => callApi('PATCH', path, { role: target.value }))}
    >
      {roles.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </Select>
  )
}
