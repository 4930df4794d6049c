'use client'

import type { ReactElement } from 'react'
import type { ProjectView } from '@/lib/projects/get-project'
import { callApi } from '../../../_ui/call-api'
import { Input, Textarea } from '../../../_ui/field'
import { Form } from '../../../_ui/form'

export function ProjectForm({ project }: { project: ProjectView }): ReactElement {
  const path = `/projects/${project.id}`
  return (
    <Form submitLabel="Save" onSubmit={(values) => callApi('PATCH', path, values).then(() => path)}>
      <Input label="Name" name="name" defaultValue={project.name} required maxLength={120} />
      <Textarea label="Description" name="description" defaultValue={project.description} maxLength={1000} />
    </Form>
  )
}
