'use client'

import type { ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { FormDialog } from '@/app/_ui/form-dialog'
import type { StudyKey } from '@/lib/studies/open-study'

export function RateYourself({ study, email }: { study: StudyKey; email: string }): ReactElement {
  async function join(): Promise<string> {
    const [{ link }] = (
      await callApi('POST /projects/{projectId}/studies/{studyId}/raters', { ...study, names: [email] })
    ).items
    if (!link) throw new Error('Your link has been revoked. Make a new one under Raters.')
    return new URL(link).pathname
  }
  return (
    <FormDialog
      title="Rate this study yourself?"
      opener="Rate it yourself"
      submitLabel="Become a rater"
      onSubmit={join}
    >
      <p className="text-sm">
        Your ratings will count. As you can see the sources and systems, reports will note that a member rated. To look
        without rating, use the preview.
      </p>
    </FormDialog>
  )
}
