'use client'

import { type ReactElement, useRef, useState } from 'react'
import { Button, ButtonLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Progress } from '@/app/_ui/progress'
import { useAction } from '@/app/_ui/use-action'
import type { Imported } from '@/lib/corpora/import-file'
import type { FilePreview } from '@/lib/corpora/preview-file'
import { inMegabytes, limits } from '@/lib/formats/limits'
import { commonLanguages, languageName } from '../languages'
import { DropZone } from './drop-zone'
import { PreviewTable } from './preview-table'
import { type Reading, ReadingFields } from './reading-fields'
import { sendFile } from './send-file'

interface UploadFormProps {
  projectId: string
  datasets: { id: string; name: string; sources: number }[]
  /** The data set to add to at first. */
  target?: string
}

const PREVIEW_BYTES = 16_000_000

/** A preview needs only the start of a file, but these formats cannot be read without their end. */
const startOf = (file: File) => (/\.(xlsx|zip|json)$/i.test(file.name) ? file : file.slice(0, PREVIEW_BYTES))

export function UploadForm({ projectId, datasets, target = '' }: UploadFormProps): ReactElement {
  const project = `/projects/${projectId}`
  const [file, setFile] = useState<File>()
  const [reading, setReading] = useState<Reading>({})
  const [seen, setSeen] = useState<{ preview?: FilePreview; problem?: string; loading?: boolean }>({})
  const [datasetId, setDatasetId] = useState(target)
  const [sent, setSent] = useState(0)
  const [imported, setImported] = useState<Imported>()
  const [triedWith, setTriedWith] = useState<object>()
  const latest = useRef(0)
  const { run, busy, error } = useAction()
  const { preview, problem, loading } = seen

  async function look(chosen: File, how: Reading) {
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
    const answer = await sendFile<FilePreview>(
      `${project}/previews`,
      { file: chosen.name, ...how },
      startOf(chosen),
    ).then(
      (preview) => ({ preview }),
      (failure: Error) => ({ problem: failure.message }),
    )
    if (turn === latest.current) setSeen(answer)
  }

  async function upload(chosen: File, values: Record<string, string>) {
    setSent(0)
    setTriedWith(seen)
    const query = { file: chosen.name, ...reading, kind: preview?.kind, ...values }
    const result = await sendFile<Imported>(`${project}/datasets`, query, chosen, setSent)
    if (result.warnings.length === 0 && result.repeated === 0) return `${project}/data/${result.id}`
    setImported(result)
  }

  const stem = file?.name.replace(/(\.\w{2,6})?(\.gz)?$/i, '') || 'Data'
  const needsSources = preview?.kind === 'lines'
  return (
    <div className="space-y-6">
      <DropZone file={file} onChoose={(chosen) => look(chosen, {})} />
      {imported && <ImportedNotice imported={imported} href={`${project}/data/${imported.id}`} />}
      {file && !imported && (
        <Card
          flush
          title="How it is read"
          description={preview ? `As ${preview.format}.` : loading ? 'Reading…' : undefined}
        >
          <div className="space-y-4 px-5 pb-5" aria-busy={loading}>
            {problem && <Notice tone="bad">{problem}</Notice>}
            {(preview || problem) && (
              <ReadingFields reading={reading} preview={preview} onChange={(how) => look(file, how)} />
            )}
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
                  hint={needsSources && 'Line 1 is the output for its first source, and so on.'}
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
                  <Input label="Name" name="name" required maxLength={200} defaultValue={stem} />
                  <LanguageField key={preview.lang} guess={preview.lang} />
                </>
              )}
              {preview.kind !== 'texts' && !preview.mapping.system && (
                <Input label="System name" name="system" required defaultValue={stem} />
              )}
            </div>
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
              <Button type="submit" variant="primary" disabled={busy || loading || !preview.mapped}>
                Import
              </Button>
              {busy && <Progress label="Upload" value={Math.round(sent * 100)} max={100} className="w-40" />}
              <p role="status" className="text-muted text-sm">
                {busy && (sent < 1 ? 'Uploading…' : 'Checking and storing…')}
              </p>
            </div>
          </form>
        </Card>
      )}
    </div>
  )
}

function LanguageField({ guess = 'en' }: { guess?: string }): ReactElement {
  const [lang, setLang] = useState(guess)
  return (
    <>
      <Select
        label="Language"
        name={lang ? 'lang' : undefined}
        value={lang}
        onChange={({ target }) => setLang(target.value)}
        hint="Decides the models and how sentences are split."
      >
        {commonLanguages.map((tag) => (
          <option key={tag} value={tag}>
            {languageName(tag)}
          </option>
        ))}
        <option value="">Another…</option>
      </Select>
      {!lang && <Input label="Language tag" name="lang" required placeholder="pt-BR" />}
    </>
  )
}

function ImportedNotice({ imported, href }: { imported: Imported; href: string }): ReactElement {
  const { name, sources, outputs, repeated, broken, warnings } = imported
  const added = [sources > 0 && counted(sources, 'source'), outputs > 0 && counted(outputs, 'output')].filter(Boolean)
  return (
    <div className="space-y-4">
      <Notice
        tone="good"
        title={added.length > 0 ? `Imported ${added.join(' and ')} into ${name}` : `Nothing new for ${name}`}
      >
        {repeated > 0 && `Already there, and not added again: ${counted(repeated, 'record')}.`}
      </Notice>
      {warnings.length > 0 && (
        <Notice tone="warn" title={broken > 0 ? `${counted(broken, 'record')} could not be read` : 'Worth knowing'}>
          <ul className="space-y-1">
            {warnings.map((warning, at) => (
              <li key={at}>{warning}</li>
            ))}
          </ul>
        </Notice>
      )}
      <ButtonLink href={href} variant="primary">
        Open the data set
      </ButtonLink>
    </div>
  )
}
