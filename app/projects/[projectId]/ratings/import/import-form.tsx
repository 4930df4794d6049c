'use client'

import { useRef, useState, type ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { Notice } from '@/app/_ui/notice'
import type { RatingsPreview } from '@/lib/ratings/imported/preview-ratings'
import { DropZone } from '../../data/upload/drop-zone'
import { PreviewTable } from '../../data/upload/preview-table'
import { sendFile } from '../../data/upload/send-file'
import { ColumnFields, type Reading } from './column-fields'

const PREVIEW_BYTES = 16_000_000

const repeatRules = {
  refuse: 'Stop, and name the line',
  first: 'Keep the first',
  last: 'Keep the last',
  mean: 'Use their mean, rounded',
}

const queryOf = (file: File, { layout, wide, columns }: Reading) => ({
  file: file.name,
  columns,
  ...(layout && layout !== 'long' && { [layout]: wide }),
})

export function ImportForm({ projectId }: { projectId: string }): ReactElement {
  const [file, setFile] = useState<File>()
  const [reading, setReading] = useState<Reading>({})
  const [seen, setSeen] = useState<{ preview?: RatingsPreview; problem?: string }>({})
  const [sending, setSending] = useState(false)
  const latest = useRef(0)
  const { preview } = seen
  const problem = seen.problem ?? preview?.problem

  async function look(chosen: File, how: Reading) {
    const turn = ++latest.current
    if (chosen !== file) setSeen({})
    setFile(chosen)
    setReading(how)
    // These formats cannot be read without their end.
    const start = /\.(xlsx|zip|json)$/i.test(chosen.name) ? chosen : chosen.slice(0, PREVIEW_BYTES)
    const answer = await sendFile(
      'POST /projects/{projectId}/ratings/previews',
      { projectId, ...queryOf(chosen, how) },
      start,
    ).then(
      (preview) => ({ preview }),
      (failure: Error) => ({ problem: failure.message }),
    )
    if (turn === latest.current) setSeen(answer)
  }

  async function upload(chosen: File, values: Record<string, string>) {
    setSending(true)
    const query = { projectId, ...queryOf(chosen, reading), ...values, score: 'score' in values }
    const { id } = await sendFile('POST /projects/{projectId}/ratings', query, chosen).finally(() => setSending(false))
    return `/projects/${projectId}/ratings/${id}`
  }

  return (
    <div className="space-y-6">
      <DropZone file={file} onChoose={(chosen) => look(chosen, {})} />
      {file && !preview?.bundle && (
        <Card
          flush
          title="How it is read"
          description={preview ? `As ${preview.format}.` : problem ? undefined : 'Reading…'}
        >
          <div className="space-y-4 px-5 pb-5">
            {preview && <ColumnFields reading={reading} preview={preview} onChange={(how) => look(file, how)} />}
            {problem && <Notice tone={preview ? 'warn' : 'bad'}>{problem}</Notice>}
          </div>
          {preview && (
            <div className="border-t">
              <PreviewTable preview={preview} />
            </div>
          )}
        </Card>
      )}
      {file && preview && !problem && (
        <Card
          title={preview.bundle ? 'A ParaPanel bundle' : 'About the ratings'}
          description={preview.bundle && 'It brings its own scales, wording and scores.'}
        >
          <Form key={file.name} submitLabel="Import" onSubmit={(values) => upload(file, values)}>
            <div className="grid gap-4 sm:grid-cols-2">
              <Input
                label="Name"
                name="name"
                required
                maxLength={200}
                defaultValue={file.name.replace(/(\.\w{2,5}){1,2}$/, '')}
              />
              {!preview.bundle && (
                <>
                  <Input
                    label="Scale"
                    name="scale"
                    hint="Such as “1..5” or “1..5, simplicity=-2..2”. Left empty, it runs from the lowest rating to the highest."
                  />
                  <Select label="If a rater rated a text twice" name="repeated" hint="Every report names the rule.">
                    {Object.entries(repeatRules).map(([value, label]) => (
                      <option key={value} value={value}>
                        {label}
                      </option>
                    ))}
                  </Select>
                  {preview.mapping.system && (
                    <Input
                      label="Separator of systems that share a text"
                      name="systemSeparator"
                      maxLength={10}
                      hint="With “+”, the system “a+b” counts for both a and b. Usually empty."
                    />
                  )}
                </>
              )}
            </div>
            {preview.mapping.source && preview.mapping.output && (
              <>
                <Checkbox
                  label="Score the texts"
                  name="score"
                  defaultChecked
                  hint="With self-BLEU, ROUGE and the other metrics that need no model."
                />
                <Input
                  className="max-w-40"
                  label="Language of the texts"
                  name="lang"
                  required
                  defaultValue={preview.lang ?? 'en'}
                />
              </>
            )}
            <p role="status" className="text-muted text-sm empty:hidden">
              {sending && 'Reading and scoring. A large file takes a few minutes.'}
            </p>
          </Form>
        </Card>
      )}
    </div>
  )
}
