'use client'

import type { ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Input } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import type { StudyKey } from '@/lib/studies/open-study'

interface PlacesFormProps {
  study: StudyKey
  enabled: boolean
  places: number | null
  /** The design's number, which holds while the box is empty. */
  designed: number | null
}

export function PlacesForm({ study, enabled, places, designed }: PlacesFormProps): ReactElement {
  async function save(values: Record<string, string>): Promise<void> {
    const input = { ...study, enabled, places: values.places ? Number(values.places) : null }
    await callApi('PUT /projects/{projectId}/studies/{studyId}/open-link', input)
  }
  return (
    <Form submitLabel="Save the places" variant="secondary" onSubmit={save}>
      <Input
        type="number"
        min={1}
        label="Places"
        name="places"
        defaultValue={places ?? ''}
        placeholder={designed ? `${designed}, as designed` : 'As many as the work needs'}
        hint="The most people who may be working or have completed."
      />
    </Form>
  )
}
