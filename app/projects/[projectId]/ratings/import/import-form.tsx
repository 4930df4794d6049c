'use client'

import { useRef, useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { Checkbox, Input } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { Notice } from '@/app/_ui/notice'
import type { RatingsPreview } from '@/lib/ratings/imported/preview-ratings'
import { onThisPage } from '../../data/upload/on-this-page'
import { DropZone } from '../../data/upload/drop-zone'
import { PreviewTable } from '../../data/upload/preview-table'
import { sendFile } from '../../data/upload/send-file'
import { AnswerFields } from './answer-fields'
import { ColumnFields } from './column-fields'
import { FurtherFields } from './further-fields'
import { queryOf, withProposal, type Reading } from './reading'

const PREVIEW_BYTES = 16_000_000
const PAUSE_MS = 600
/** A file may need a layout, then its criteria, then their kind. */
const MOST_GUESSES = 3

interface Seen {
  preview?: RatingsPreview
  problem?: string
  /** The proposals that were followed without asking. */
  guesses?: string[]
}

export function ImportForm({ projectId }: { projectId: string }): ReactElement {
  const [file, setFile] = useState<File>()
  const [reading, setReading] = useState<Reading>({})
  const [{ preview, problem, guesses = [] }, setSeen] = useState<Seen>({})
  const [further, setFurther] = useState(false)
  const [sending, setSending] = useState(false)
  const latest = useRef(0)

  /** `guessed` is given as long as the user has made no choice, so that a likely layout may be chosen for them. */
  async function look(
    chosen: File,
    how: Reading,
    { typing, guessed }: { typing?: boolean; guessed?: string[] } = {},
  ): Promise<void> {
    const turn = ++latest.current
    setReading(how)
    if (typing) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS))
    if (turn !== latest.current) return
    // These formats cannot be read without their end.
    const start = /\.(xlsx|zip|json)$/i.test(chosen.name) ? chosen : chosen.slice(0, PREVIEW_BYTES)
    const query = { projectId, file: chosen.name, ...queryOf(how) }
    const answer: Seen = await sendFile('POST /projects/{projectId}/ratings/previews', query, start).then(
      (preview) => ({ preview, problem: preview.problem }),
      (failure: Error) => ({ problem: failure.message }),
    )
    if (turn !== latest.current) return
    const [likely, rival] = answer.preview?.proposals ?? []
    if (guessed && guessed.length < MOST_GUESSES && likely && !rival)
      return look(chosen, withProposal(how, likely), { guessed: [...guessed, likely.reading] })
    // The last preview stays, so that a choice which the server refuses can be undone.
    setSeen((before) => ({ preview: before.preview, ...answer, guesses: guessed }))
    const hasSheets = (answer.preview?.sheetNames?.length ?? 0) > 1
    if (!answer.preview || hasSheets || how.noHeader || /repeated ratings|no header/.test(answer.problem ?? ''))
      setFurther(true)
  }

  function choose(chosen: File) {
    setFile(chosen)
    setSeen({})
    setFurther(false)
    void look(chosen, {}, { guessed: [] })
  }

  async function upload(chosen: File, values: Record<string, string>) {
    setSending(true)
    const query = { projectId, file: chosen.name, ...queryOf(reading), ...values, score: 'score' in values }
    const { id } = await sendFile('POST /projects/{projectId}/ratings', query, chosen).finally(() => setSending(false))
    return `/projects/${projectId}/ratings/${id}`
  }

  const onChange = (how: Reading, typing?: boolean) => void look(file!, how, { typing })
  const isRead = Boolean(preview ?? problem)
  return (
    <div className="space-y-6">
      <DropZone file={file} onChoose={choose} />
      {file && !preview?.bundle && (
        <Card flush title="How it is read" description={isRead ? undefined : 'Reading…'}>
          {isRead && (
            <div className="space-y-5 px-5 pb-5">
              <div className="space-y-3">
                {guesses.length > 0 && (
                  <Notice>The file seems to have {guesses.join(', and ')}. If not, change that below.</Notice>
                )}
                {problem && (
                  <Notice tone={preview ? 'warn' : 'bad'}>
                    {onThisPage(problem, 'below')}
                    {problem === preview?.problem && preview.proposals.length > 0 && (
                      <div className="mt-3 flex flex-wrap gap-2">
                        {preview.proposals.map((proposal) => (
                          <Button
                            key={proposal.reading}
                            size="small"
                            className="max-w-full"
                            onClick={() => onChange(withProposal(reading, proposal))}
                          >
                            <span className="truncate">It has {proposal.reading}</span>
                          </Button>
                        ))}
                      </div>
                    )}
                  </Notice>
                )}
                {preview && !problem && (
                  <Notice tone="good" title={preview.reading[1]}>
                    {preview.reading.toSpliced(1, 1).join(' ')}
                  </Notice>
                )}
                {preview && !problem && preview.warnings.length > 0 && (
                  <Notice tone="warn">
                    <ul className="space-y-1">
                      {preview.warnings.slice(0, 20).map((warning) => (
                        <li key={warning}>{onThisPage(warning, 'below')}</li>
                      ))}
                    </ul>
                  </Notice>
                )}
              </div>
              {preview && <ColumnFields {...{ reading, preview, onChange }} />}
              {preview && <AnswerFields {...{ reading, preview, onChange }} />}
              <details open={further} onToggle={({ currentTarget }) => setFurther(currentTarget.open)}>
                <summary className="text-accent text-sm font-medium">More choices</summary>
                <div className="pt-3">
                  <FurtherFields {...{ reading, preview, onChange }} />
                </div>
              </details>
            </div>
          )}
          {preview && (
            <div className="border-t">
              <PreviewTable preview={preview} answers={preview.scoreColumns} />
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
            <Input
              className="max-w-md"
              label="Name"
              name="name"
              required
              maxLength={200}
              defaultValue={file.name.replace(/(\.\w{2,5}){1,2}$/, '')}
            />
            {preview.mapping.source && (preview.mapping.output ?? preview.mapping.output_a) && (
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
