import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { BatchFormPage, type BatchRoute } from '../_form/batch-form-page'
import { GenerateForm } from './generate-form'

export const metadata: Metadata = { title: 'Generate' }

export default function GeneratePage({ params, searchParams }: BatchRoute): ReactElement {
  return (
    <BatchFormPage
      {...{ params, searchParams }}
      title="Generate paraphrases"
      description="Choose several systems, try them on a few texts, then run and score them all. A model is downloaded when it is first needed."
      needs="sources"
      form={GenerateForm}
    />
  )
}
