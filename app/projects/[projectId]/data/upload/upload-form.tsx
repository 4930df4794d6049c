'use client'

import { type ReactElement, useRef, useState } from 'react'
import { Button } from '@/app/_ui/button'
import type { ApiError } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { OperationProgress } from '@/app/_ui/operation-progress'
import { Progress } from '@/app/_ui/progress'
import { useAction } from '@/app/_ui/use-action'
import { datasetNameOfFile } from '@/lib/corpora/dataset-name'
import type { Imported, ImportOutcome } from '@/lib/corpora/import-outcome'
import type { DataPreview } from '@/lib/corpora/preview-file'
import { inMegabytes, limits } from '@/lib/formats/limits'
import { LanguageField, NameField } from './dataset-fields'
import { DropZone } from './drop-zone'
import { Effect, OutputsOrSources, type Target } from './effect'
import { ImportedNotice } from './imported-notice'
import { onThisPage } from './on-this-page'
import { forgetOutcome, LastImport } from './last-import'
import { OtherColumns } from './other-columns'
import { PreviewTable } from './preview-table'
import { asAddition, type Reading, withProposedScores } from './reading'
import { ReadingFields } from './reading-fields'
import { sendFile } from './send-file'

interface UploadFormProps {
  projectId: string
  datasets: Target[]
  /** The data set to add to at first. */
  target?: string
  /** The user has come to add their own scores. */
  forScores?: boolean
  /** The results of the study that they came from. */
  results?: string
  outcome?: ImportOutcome
}

const PREVIEW_BYTES = 16_000_000

/** A preview needs only the start of a file, but these formats cannot be read without their end. */
const startOf = (file: File) => (/\.(xlsx|zip|json(\.gz)?)$/i.test(file.name) ? file : file.slice(0, PREVIEW_BYTES))

function describe({ format, mapped, found: { rows, all, sources, systems } }: DataPreview, whole: boolean): string {
  if (!mapped) return `As ${format}.`
  const parts = [
    sources > 0 && counted(sources, 'source'),
    systems.length > 0 &&
      `${counted(systems.length, 'system')} (${systems.slice(0, 8).join(', ')}${systems.length > 8 ? ', …' : ''})`,
  ].filter(Boolean)
  const read = all && whole ? `It has ${counted(rows, 'record')}` : `The first ${counted(rows, 'record')} were read`
  return `As ${format}. ${read}${parts.length > 0 ? `, with ${parts.join(' and ')}` : ''}.`
}

export function UploadForm({
  projectId,
  datasets,
  target = '',
  forScores,
  results,
  outcome,
}: UploadFormProps): ReactElement {
  const project = `/projects/${projectId}`
  const [file, setFile] = useState<File>()
  const [reading, setReading] = useState<Reading>({})
  const [seen, setSeen] = useState<{ preview?: DataPreview; problem?: string; loading?: boolean }>({})
  const [datasetId, setDatasetId] = useState(target)
  const [typedName, setTypedName] = useState<string>()
  const [sent, setSent] = useState(0)
  const [imported, setImported] = useState<{ result: Imported; earlier?: number }>()
  const [triedWith, setTriedWith] = useState<object>()
  const latest = useRef(0)
  const { run, busy, error } = useAction()
  const { preview, problem, loading } = seen
  const stem = datasetNameOfFile(file?.name ?? '')
  const name = typedName ?? stem
  const needsSources = preview !== undefined && preview.kind !== 'pairs' && preview.kind !== 'texts'
  const existing = datasets.find((one) =>
    datasetId ? one.id === datasetId : !needsSources && one.name === name.trim(),
  )
  const ambiguous = existing && preview?.format.startsWith('plain text')

  async function look(chosen: File, how: Reading): Promise<void> {
    const turn = ++latest.current
    setSeen({ preview: chosen === file ? preview : undefined, loading: true })
    setFile(chosen)
    setReading(how)
    setImported(undefined)
    if (chosen.size > limits.uploadBytes) {
      return setSeen({
        problem: `An upload may have ${inMegabytes(limits.uploadBytes)} at most. Gzip or split the file.`,
      })
    }
    const answer = await sendFile(
      'POST /projects/{projectId}/previews',
      { projectId, file: chosen.name, ...how },
      startOf(chosen),
    ).then(
      (preview) => ({ preview }),
      (failure: Error) => ({ problem: failure.message }),
    )
    if (turn !== latest.current) return
    // Plain text for a data set that has its sources is most likely outputs, and a wrong guess is refused by its length.
    const isPlain = 'preview' in answer && answer.preview.format.endsWith('per line')
    if (isPlain && target && !how.kind) return look(chosen, { ...how, kind: 'lines' })
    const proposed =
      'preview' in answer && ((target && asAddition(how, answer.preview)) || withProposedScores(how, answer.preview))
    if (proposed) return look(chosen, proposed)
    setSeen(answer)
  }

  async function upload(chosen: File, values: Record<string, string>) {
    setSent(0)
    setTriedWith(seen)
    const query = { projectId, file: chosen.name, ...reading, kind: preview?.kind, keepOutcome: true, ...values }
    const result = await sendFile('POST /projects/{projectId}/datasets', query, chosen, setSent).catch(
      async (failure: ApiError) => {
        // If the connection broke, the import may still be going on.
        if (failure.status >= 400 && failure.status < 500) await forgetOutcome(projectId)
        throw failure
      },
    )
    const grew = existing && result.sources > 0
    if (result.warnings.length === 0 && result.repeated === 0 && !grew && !results)
      return `${project}/data/${result.id}`
    await forgetOutcome(projectId)
    setImported({ result, earlier: existing?.sources })
  }

  return (
    <div className="space-y-6">
      {!file && <LastImport projectId={projectId} outcome={outcome} />}
      <DropZone
        file={file}
        onChoose={(chosen) => {
          setTypedName(undefined)
          return look(chosen, forScores ? { kind: 'scores' } : {})
        }}
      />
      {imported && (
        <ImportedNotice
          imported={imported.result}
          earlier={imported.earlier}
          results={results}
          href={`${project}/data/${imported.result.id}`}
        />
      )}
      {file && !imported && (
        <Card
          flush
          title="How it is read"
          description={preview ? describe(preview, startOf(file).size === file.size) : loading ? 'Reading…' : undefined}
        >
          <div className="space-y-4 px-5 pb-5" aria-busy={loading}>
            {problem && <Notice tone="bad">{onThisPage(problem, 'below')}</Notice>}
            {(preview || problem) && (
              <ReadingFields reading={reading} preview={preview} onChange={(how) => look(file, how)} />
            )}
            {preview?.problem && reading.systems?.length !== 0 && (
              <Notice tone="warn">{onThisPage(preview.problem, 'above')}</Notice>
            )}
            {preview && <OtherColumns reading={reading} preview={preview} onChange={(how) => look(file, how)} />}
            {preview?.warnings.map((warning) => (
              <Notice key={warning} tone="warn">
                {warning}
              </Notice>
            ))}
          </div>
          {preview && (
            <div className="border-t">
              <PreviewTable preview={preview} />
            </div>
          )}
        </Card>
      )}
      {file && preview && !imported && (
        <Card title="Where it goes">
          <form
            className="space-y-4"
            onSubmit={(event) => {
              event.preventDefault()
              const values = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>
              void run(() => upload(file, values))
            }}
          >
            <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
              {(datasets.length > 0 || needsSources) && (
                <Select
                  label="Data set"
                  name="datasetId"
                  required={needsSources}
                  value={datasetId}
                  onChange={({ target }) => setDatasetId(target.value)}
                >
                  <option value="">{needsSources ? 'Choose the sources…' : 'A new data set'}</option>
                  {datasets.map(({ id, name, sources }) => (
                    <option key={id} value={id}>
                      {name} ({counted(sources, 'source')})
                    </option>
                  ))}
                </Select>
              )}
              {!datasetId && !needsSources && (
                <>
                  <NameField name={name} taken={Boolean(existing)} onChange={setTypedName} />
                  <LanguageField key={preview.lang} guess={preview.lang} />
                </>
              )}
              {(preview.kind === 'pairs' || preview.kind === 'lines') && !preview.mapping.system && (
                <Input label="System name" name="system" required defaultValue={stem} />
              )}
              {preview.kind === 'scores' && !preview.mapping.system && (
                <Input label="System name" name="system" hint="Needed if the data set has several." />
              )}
            </div>
            {ambiguous && (
              <OutputsOrSources
                target={existing}
                kind={reading.kind}
                onChange={(kind) => {
                  setDatasetId(existing.id)
                  void look(file, { encoding: reading.encoding, kind })
                }}
              />
            )}
            {existing && !loading && (!ambiguous || reading.kind) && <Effect target={existing} kind={preview.kind} />}
            {existing && (preview.others.length > 0 || preview.kind === 'reference-lines') && (
              <Checkbox
                label="Replace what the data set has"
                name="replace"
                value="true"
                hint="Where this file has other references, scores or cells, they take the place of the earlier ones for good."
              />
            )}
            {preview.kind === 'texts' && (
              <Checkbox
                label="Leave out records that cannot be read"
                name="skipBroken"
                value="true"
                hint="For crawled corpora. They are counted and reported with their lines."
              />
            )}
            {error && triedWith === seen && (
              <Notice tone="bad" title="Nothing was imported">
                {error.message}
              </Notice>
            )}
            <div className="flex items-center gap-4">
              <Button
                type="submit"
                variant="primary"
                disabled={busy || loading || !preview.mapped || reading.systems?.length === 0}
              >
                Import
              </Button>
              {busy && sent < 1 && (
                <Progress label="Upload" value={Math.round(sent * 100)} max={100} className="w-40" />
              )}
              <p role="status" className="text-muted text-sm">
                {busy && (sent < 1 ? 'Uploading…' : 'Checking and storing…')}
              </p>
            </div>
            {busy && sent >= 1 && <OperationProgress />}
          </form>
        </Card>
      )}
    </div>
  )
}
