'use client'

import type { ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Textarea } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import type { StudyKey } from '@/lib/studies/open-study'

export function AddRatersForm({ study }: { study: StudyKey }): ReactElement {
  async function add({ names }: Record<string, string>, form: HTMLFormElement): Promise<void> {
    await callApi('POST /projects/{projectId}/studies/{studyId}/raters', {
      ...study,
      names: names.split('\n').filter((name) => name.trim() !== ''),
    })
    form.reset()
  }
  return (
    <Form submitLabel="Make their links" onSubmit={add}>
      <Textarea
        label="Names, one per line"
        name="names"
        required
        hint="Use the same name for a person in every study, so that sources they have seen are remembered."
      />
    </Form>
  )
}
