'use client'

import type { ReactElement } from 'react'
import type { ProjectView } from '@/lib/projects/get-project'
import { callApi } from '../../../_ui/call-api'
import { Input, Textarea } from '../../../_ui/field'
import { Form } from '../../../_ui/form'

export function ProjectForm({ project }: { project: ProjectView }): ReactElement {
  async function save({ name, description }: Record<string, string>): Promise<string> {
    await callApi('PATCH /projects/{projectId}', { projectId: project.id, name, description })
    return `/projects/${project.id}`
  }
  return (
    <Form submitLabel="Save" onSubmit={save}>
      <Input label="Name" name="name" defaultValue={project.name} required maxLength={120} />
      <Textarea label="Description" name="description" defaultValue={project.description} maxLength={1000} />
    </Form>
  )
}
