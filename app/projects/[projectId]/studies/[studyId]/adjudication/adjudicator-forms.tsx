'use client'

import type { ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Input } from '@/app/_ui/field'
import { FormDialog } from '@/app/_ui/form-dialog'
import { Notice } from '@/app/_ui/notice'
import { useAction } from '@/app/_ui/use-action'
import type { StudyKey } from '@/lib/studies/open-study'

const ADD = 'POST /projects/{projectId}/studies/{studyId}/adjudicators'

export function AdjudicateButton({ study, open }: { study: StudyKey; open: boolean }): ReactElement {
  const { run, busy, error } = useAction()
  return (
    <>
      <Button
        variant={open ? 'primary' : 'secondary'}
        disabled={busy}
        onClick={() => run(async () => new URL((await callApi(ADD, study)).link).pathname)}
      >
        {open ? 'Adjudicate' : 'Review the decisions'}
      </Button>
      {error && <Notice tone="bad">{error.message}</Notice>}
    </>
  )
}

export function InviteExpert({ study }: { study: StudyKey }): ReactElement {
  return (
    <FormDialog
      title="Invite an expert"
      opener="Invite an expert"
      submitLabel="Make their link"
      onSubmit={({ expert }) => callApi(ADD, { ...study, expert })}
    >
      <Input
        label="Name"
        name="expert"
        required
        maxLength={200}
        autoComplete="off"
        hint="If they also rate in this project, use the same name or participant id, so that sources they have seen are remembered."
      />
    </FormDialog>
  )
}
