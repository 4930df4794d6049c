'use client'

import { useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Dialog } from '@/app/_ui/dialog'
import { Input } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { Notice } from '@/app/_ui/notice'
import { sendFile } from '../../data/upload/send-file'

export function AddScores(ratingSet: { projectId: string; ratingSetId: string }): ReactElement {
  const [dialog, setDialog] = useState<{ warnings: string[] }>()

  async function upload(form: HTMLFormElement) {
    const file = new FormData(form).get('file') as File
    const { warnings } = await sendFile(
      'POST /projects/{projectId}/ratings/{ratingSetId}/scores',
      { ...ratingSet, file: file.name },
      file,
    )
    setDialog(warnings.length > 0 ? { warnings } : undefined)
  }

  return (
    <>
      <Button onClick={() => setDialog({ warnings: [] })}>Add scores</Button>
      {dialog && (
        <Dialog title="Add automatic scores" onClose={() => setDialog(undefined)}>
          {dialog.warnings.length > 0 ? (
            <Notice tone="warn" title="The scores were added">
              {dialog.warnings.join(' ')}
            </Notice>
          ) : (
            <Form submitLabel="Add" onSubmit={(_, form) => upload(form)}>
              <Input
                type="file"
                name="file"
                required
                label="File of scores"
                hint="A table with item, system and one column per metric, such as “parapanel score --csv” writes. A column replaces one of the same name."
              />
            </Form>
          )}
        </Dialog>
      )}
    </>
  )
}
