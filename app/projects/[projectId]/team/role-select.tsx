'use client'

import type { ReactElement } from 'react'
import { roles, type Role } from '@/lib/projects/roles'
import { callApi } from '../../../_ui/call-api'
import { Select } from '../../../_ui/field'
import { useAction } from '../../../_ui/use-action'

interface RoleSelectProps {
  projectId: string
  userId: string
  name: string
  role: Role
}

export function RoleSelect({ projectId, userId, name, role }: RoleSelectProps): ReactElement {
  const { run, busy, error } = useAction()
  return (
    <Select
      label={<span className="sr-only">Role of {name}</span>}
      className="w-36 *:first:mb-0"
      value={role}
      disabled={busy}
      error={error?.message}
      onChange={({ target }) =>
        run(() =>
          callApi('PATCH /projects/{projectId}/members/{userId}', { projectId, userId, role: target.value as Role }),
        )
      }
    >
      {roles.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </Select>
  )
}
