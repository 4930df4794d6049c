'use client'

import { useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Dialog } from '@/app/_ui/dialog'
import { Checkbox, Input } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { Notice } from '@/app/_ui/notice'
import type { ScoreChange } from '@/lib/ratings/merge-scores'
import { sendFile } from '../../data/upload/send-file'

export function AddScores(ratingSet: { projectId: string; ratingSetId: string }): ReactElement {
  const [dialog, setDialog] = useState<{ reply?: { changes: ScoreChange[]; warnings: string[] } }>()
  const reply = dialog?.reply

  async function upload(form: HTMLFormElement) {
    const values = new FormData(form)
    const file = values.get('file') as File
    const input = { ...ratingSet, file: file.name, replace: values.has('replace') }
    setDialog({ reply: await sendFile('POST /projects/{projectId}/ratings/{ratingSetId}/scores', input, file) })
  }

  return (
    <>
      <Button onClick={() => setDialog({})}>Add scores</Button>
      {dialog && (
        <Dialog title="Add automatic scores" onClose={() => setDialog(undefined)}>
          {reply ? (
            <div className="space-y-3">
              <Notice tone="good" title="What the file changed">
                <ul className="space-y-1">
                  {reply.changes.map(({ text }, at) => (
                    <li key={at}>{text}</li>
                  ))}
                </ul>
              </Notice>
              {reply.warnings.length > 0 && <Notice tone="warn">{reply.warnings.join(' ')}</Notice>}
            </div>
          ) : (
            <Form submitLabel="Add" onSubmit={(_, form) => upload(form)}>
              <Input
                type="file"
                name="file"
                required
                label="File of scores"
                hint="A table with item, system and one column per metric, such as “parapanel score --csv” writes. Texts that it leaves out keep their scores."
              />
              <Checkbox
                name="replace"
                label="Replace scores that were uploaded before"
                hint="Where the file has another score for the same text and column."
              />
            </Form>
          )}
        </Dialog>
      )}
    </>
  )
}
