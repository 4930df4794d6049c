import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { BatchFormPage, type BatchRoute } from '../_form/batch-form-page'
import { ScoreForm } from './score-form'

export const metadata: Metadata = { title: 'Score' }

export default function ScorePage({ params, searchParams }: BatchRoute): ReactElement {
  return (
    <BatchFormPage
      {...{ params, searchParams }}
      title="Score pairs"
      description="A model is downloaded when it is first needed. Scores are kept by signature, so nothing is computed twice."
      needs="outputs"
      form={ScoreForm}
    />
  )
}
