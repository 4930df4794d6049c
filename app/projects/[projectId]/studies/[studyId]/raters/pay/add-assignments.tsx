'use client'

import { useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Dialog } from '@/app/_ui/dialog'
import { Input } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { Notice } from '@/app/_ui/notice'
import { sendFile } from '@/app/projects/[projectId]/data/upload/send-file'
import { listOf, plural } from '@/lib/stats/format'
import type { StudyKey } from '@/lib/studies/open-study'

export function AddAssignments({ study }: { study: StudyKey }): ReactElement {
  const [open, setOpen] = useState(false)
  const [read, setRead] = useState<{ matched: number; unknown: string[]; several: string[] }>()

  async function upload(form: HTMLFormElement): Promise<void> {
    const file = new FormData(form).get('file') as File
    const route = 'POST /projects/{projectId}/studies/{studyId}/pay/assignments'
    setRead(await sendFile(route, { ...study, file: file.name }, file))
  }
  function start(): void {
    setRead(undefined)
    setOpen(true)
  }

  return (
    <>
      <Button onClick={start}>Add MTurk’s assignments</Button>
      {open && (
        <Dialog title="Add MTurk’s assignments" onClose={() => setOpen(false)}>
          {read ? (
            <Notice
              tone={read.unknown.length + read.several.length > 0 ? 'warn' : 'good'}
              title={`The file has the assignment of ${plural(read.matched, 'rater')}.`}
            >
              {read.unknown.length > 0 && <p>These workers never came to this study: {listOf(read.unknown, 30)}.</p>}
              {read.several.length > 0 && (
                <p>These have several assignments, of which the first is used: {listOf(read.several, 30)}.</p>
              )}
            </Notice>
          ) : (
            <Form submitLabel="Add" onSubmit={(_, form) => upload(form)}>
              <Input
                type="file"
                name="file"
                required
                label="Batch results"
                hint="The CSV file from MTurk. Only its columns WorkerId and AssignmentId are read."
              />
            </Form>
          )}
        </Dialog>
      )}
    </>
  )
}
