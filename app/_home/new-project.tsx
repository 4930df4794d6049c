'use client'

import { Plus } from 'lucide-react'
import type { ReactElement } from 'react'
import { callApi } from '../_ui/call-api'
import { Input, Textarea } from '../_ui/field'
import { FormDialog } from '../_ui/form-dialog'

export function NewProject(): ReactElement {
  return (
    <FormDialog
      title="New project"
      opener={
        <>
          <Plus aria-hidden />
          New project
        </>
      }
      look={{ variant: 'primary' }}
      submitLabel="Create the project"
      onSubmit={async ({ name, description }) =>
        `/projects/${(await callApi('POST /projects', { name, description })).id}`
      }
    >
      <Input label="Name" name="name" required maxLength={120} />
      <Textarea label="Description" name="description" hint="Optional. Only members see it." maxLength={1000} />
    </FormDialog>
  )
}
