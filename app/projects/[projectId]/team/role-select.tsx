'use client'

import { useState, type ReactElement } from 'react'
import { roles, type Role } from '@/lib/projects/roles'
import { callApi } from '../../../_ui/call-api'
import { Dialog } from '../../../_ui/dialog'
import { Select } from '../../../_ui/field'
import { Form } from '../../../_ui/form'
import { useAction } from '../../../_ui/use-action'

interface RoleSelectProps {
  projectId: string
  userId: string
  name: string
  role: Role
  /** Whether this is the role of the person at the screen. */
  own: boolean
  /** What else a change of this role does, if anything. */
  warning: string
}

/** Asks first where choosing the old role again would not undo the change. */
export function RoleSelect({ projectId, userId, name, role, own, warning }: RoleSelectProps): ReactElement {
  const { run, busy, error } = useAction()
  const [asked, setAsked] = useState<Role>()

  async function change(next: Role): Promise<void> {
    await callApi('PATCH /projects/{projectId}/members/{userId}', { projectId, userId, role: next })
    setAsked(undefined)
  }
  const choose = (next: Role): unknown => (own || warning ? setAsked(next) : run(() => change(next)))

  return (
    <>
      <Select
        label={<span className="sr-only">Role of {name}</span>}
        className="w-36 *:first:mb-0"
        value={role}
        disabled={busy}
        error={error?.message}
        onChange={({ target }) => choose(target.value as Role)}
      >
        {roles.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </Select>
      {asked && (
        <Dialog title={`Make ${own ? 'yourself' : name} a ${asked}?`} onClose={() => setAsked(undefined)}>
          <Form submitLabel="Change the role" onSubmit={() => change(asked)}>
            {own && (
              <p className="text-sm">You will no longer manage the team, and only another owner can undo this.</p>
            )}
            {warning && <p className="text-sm">{warning}</p>}
          </Form>
        </Dialog>
      )}
    </>
  )
}
