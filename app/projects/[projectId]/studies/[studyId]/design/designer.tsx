'use client'

import { Copy, Download } from 'lucide-react'
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react'
import { Button, DownloadLink } from '@/app/_ui/button'
import { callApi, downloadHref, type ApiError } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Select } from '@/app/_ui/field'
import { counted, dateTime } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { useAction } from '@/app/_ui/use-action'
import { copyName } from '@/lib/studies/copy-name'
import type { StudyView } from '@/lib/studies/get-study'
import { FollowUpDialog } from '../follow-up-dialog'
import { ContextSection, hasContext, type Extras } from './context-section'
import { ChoiceAt, TextAt } from './controls'
import { CriteriaSection } from './criteria-section'
import { DraftContext, withValue, type Draft } from './draft'
import { FollowSection } from './follow-section'
import { GuidelinesSection } from './guidelines-section'
import { ChecksSection, PracticeSection } from './quality-sections'
import { RatersSection } from './raters-section'
import { SampleSection, type DatasetChoice } from './sample-section'
import { SavingSection } from './saving-section'
import { tidyDesign } from './tidy-design'
import { TranslationFields } from './translation-fields'
import { UnsavedChanges } from './unsaved-changes'
import { madeInThisTab, useEdit, type Edit } from './use-edit'

function whyNotSaved({ status, fields, message }: ApiError): string {
  if (status === 401) return 'Not saved: you are signed out. Sign in again in another tab, and then save here.'
  return fields.length > 0 ? `Not saved. ${counted(fields.length, 'field')} to correct: ${fields[0].message}` : message
}

interface DesignerProps {
  study: StudyView
  userId: string
  path: string
  datasets: (DatasetChoice & { extras: Extras })[]
  /** The studies that it could follow. */
  launched: { id: string; name: string }[]
  canEdit: boolean
  /** Stand before and after the buttons above the form. */
  note: ReactNode
  actions: ReactNode
}

export function Designer({
  study,
  userId,
  path,
  datasets,
  launched,
  canEdit,
  note,
  actions,
}: DesignerProps): ReactElement {
  const { edit, change, earlier, restore, drop } = useEdit(study, userId)
  const { design, datasetId } = edit ?? study
  const fixed = !canEdit || study.status !== 'draft'
  const { run, busy, error, errorAt } = useAction()
  const form = useRef<HTMLFormElement>(null)
  const changed = edit !== undefined
  const editable = changed ? canEdit : !fixed
  const overtaken = edit?.version !== study.version || error?.status === 409
  const status = error ? whyNotSaved(error) : changed ? 'You have unsaved changes.' : 'No changes yet.'
  const key = { projectId: study.projectId, studyId: study.id }

  async function save(): Promise<string> {
    if (!edit) return path
    const { datasetId, version } = edit
    await callApi('PUT /projects/{projectId}/studies/{studyId}', {
      ...key,
      datasetId,
      version,
      design: tidyDesign(design),
    })
    drop(edit)
    return path
  }

  /** Unsaved changes move into the copy. */
  async function copy(changes: Edit | undefined): Promise<string> {
    const { id } = changes
      ? await callApi('POST /projects/{projectId}/studies', {
          projectId: key.projectId,
          datasetId: changes.datasetId,
          design: { ...tidyDesign(changes.design), name: copyName(changes.design.name) },
        })
      : await callApi('POST /projects/{projectId}/studies/{studyId}/copies', key)
    if (changes) drop(changes)
    return `/projects/${key.projectId}/studies/${id}/design`
  }

  const file = changed
    ? {
        download: `${design.name}.study.json`,
        href: `data:application/json,${encodeURIComponent(`${JSON.stringify(tidyDesign(design), null, 2)}\n`)}`,
      }
    : { href: downloadHref('GET /projects/{projectId}/studies/{studyId}/file', key) }

  useEffect(() => {
    const wrong = form.current?.querySelector<HTMLElement>('[aria-invalid], [data-invalid]')
    if (!error || !wrong) return
    wrong.focus({ preventScroll: true })
    wrong.scrollIntoView({ block: 'center' })
  }, [error])

  useEffect(() => {
    if (!changed || busy) return
    // The changes would be offered again, but the preview and the launch would go ahead without them.
    const askFirst = (event: MouseEvent): void => {
      const leaves = event.target instanceof Element && event.target.closest('a[href]:not([download], [target])')
      if (leaves && !confirm('Leave without saving your changes?')) event.preventDefault()
    }
    document.addEventListener('click', askFirst, true)
    return () => document.removeEventListener('click', askFirst, true)
  }, [changed, busy])

  const draft: Draft = {
    design,
    fixed: !editable,
    set: (at, value) => change((old) => ({ ...old, design: withValue(old.design, at, value) })),
    errorAt: (at) => errorAt(`design.${at}`),
  }
  const basics = (
    <div className="grid gap-3 sm:grid-cols-2">
      <TextAt path="name" label="Name" hint="For your team." />
      <TextAt path="title" label="Title" hint="What raters see. Keep system names out of it." />
      <Select
        label="Data set"
        value={datasetId ?? ''}
        error={errorAt('datasetId')}
        onChange={({ target: { value } }) => change((old) => ({ ...old, datasetId: value }))}
      >
        {!study.datasetId && <option value="">Deleted</option>}
        {datasets.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
      <ChoiceAt path="language" label="Language of the rating pages" options={{ en: 'English', de: 'Deutsch' }} />
      <TranslationFields textLang={study.textLang} />
    </div>
  )
  const dataset = datasets.find(({ id }) => id === datasetId)
  const { systems = [], extras = { columnNames: [], hasReferences: false, fewValues: [] } } = dataset ?? {}
  const context = {
    id: 'context',
    title: 'Context',
    description: 'What raters see besides the texts.',
    content: <ContextSection extras={extras} />,
  }
  const follows = {
    id: 'follows',
    title: 'Earlier study',
    description: 'A study can follow another, as a main study follows its pilot.',
    content: <FollowSection launched={launched} />,
  }
  const sections = [
    { id: 'basics', title: 'Basics', content: basics },
    ...(design.follows || (editable && launched.length > 0) ? [follows] : []),
    {
      id: 'sample',
      title: 'Sample',
      description: 'Identical outputs of several systems are rated once, and count for each.',
      content: <SampleSection dataset={dataset} />,
    },
    { id: 'criteria', title: 'Criteria', content: <CriteriaSection systems={systems} columns={extras.columnNames} /> },
    ...(hasContext(design, extras) ? [context] : []),
    { id: 'guidelines', title: 'Guidelines', content: <GuidelinesSection /> },
    { id: 'raters', title: 'Raters', content: <RatersSection /> },
    {
      id: 'fewer-ratings',
      title: 'Fewer ratings',
      description: 'Three ways to reach the same conclusion for less. They work alone or together.',
      content: <SavingSection dataset={datasets.find(({ id }) => id === datasetId)} />,
    },
    {
      id: 'practice',
      title: 'Practice',
      description: 'Screens with a known answer and feedback, before the real ones. They never enter the results.',
      content: <PracticeSection />,
    },
    {
      id: 'checks',
      title: 'Quality control',
      description: 'Raters cannot tell checks and repeats from real screens. Neither enters the results.',
      content: <ChecksSection />,
    },
  ]

  return (
    <DraftContext value={draft}>
      <div className="mb-6 flex flex-wrap items-center justify-end gap-2">
        {note}
        <DownloadLink size="small" {...file}>
          <Download aria-hidden />
          Save as a file
        </DownloadLink>
        {canEdit && !editable && (
          <FollowUpDialog offersCopy study={key} name={study.name} size={design.sample.size} look={{ size: 'small' }}>
            <Copy aria-hidden />
            Make a copy
          </FollowUpDialog>
        )}
        {editable && (
          <Button size="small" disabled={busy} onClick={() => run(() => copy(edit))}>
            <Copy aria-hidden />
            {changed ? 'Make a copy with these changes' : 'Make a copy'}
          </Button>
        )}
        {actions}
      </div>
      <div className="mb-6 space-y-3 empty:hidden">
        {error && !editable && <Notice tone="bad">{error.message}</Notice>}
        {canEdit &&
          earlier.map((each) => (
            <UnsavedChanges
              key={each.id}
              title={`You have changes from ${madeInThisTab(each) ? 'this' : 'another'} tab that were not saved`}
              keepLabel="Restore them"
              onKeep={() => restore(each)}
              discardLabel="Discard them"
              onDiscard={() => drop(each)}
              busy={busy}
            >
              This browser has kept them since {dateTime(new Date(each.at))}.
              {!madeInThisTab(each) && ' If that tab is still open, you can save them there.'}
              {changed && ' Restoring them sets aside what you have changed here.'}
            </UnsavedChanges>
          ))}
      </div>
      <div className="grid items-start gap-6 lg:grid-cols-[10rem_1fr]">
        <nav aria-label="Parts of the design" className="sticky top-6 flex flex-col text-sm max-lg:hidden">
          {sections.map(({ id, title }) => (
            <a
              key={id}
              href={`#${id}`}
              target="_self"
              className="text-muted hover:bg-sunken hover:text-ink rounded-lg px-3 py-1.5"
            >
              {title}
            </a>
          ))}
        </nav>
        <form
          ref={form}
          method="post"
          noValidate
          className="min-w-0"
          onSubmit={(event) => {
            event.preventDefault()
            void run(save)
          }}
        >
          <fieldset disabled={!editable} className="min-w-0 space-y-6 [&_.control:disabled]:opacity-100">
            {sections.map(({ content, ...card }) => (
              <Card key={card.id} className="scroll-mt-6" {...card}>
                <div className="space-y-4">{content}</div>
              </Card>
            ))}
          </fieldset>
          {editable && (
            <div className="bg-surface sticky bottom-3 z-20 mt-6 rounded-xl border px-4 py-3 shadow-lg">
              {edit && (overtaken || fixed) ? (
                <UnsavedChanges
                  title="Your changes cannot be saved to this study"
                  keepLabel="Save mine as a new draft"
                  onKeep={() => run(() => copy(edit))}
                  onDiscard={() => run(async () => drop(edit))}
                  busy={busy}
                >
                  {fixed ? 'It has been launched' : 'It has been saved by someone else, or in another tab,'} since they
                  began. A new draft keeps both.{' '}
                  <a className="link" href={`${path}/design`} target="_blank">
                    See the saved design
                  </a>
                  {error && error.status !== 409 && <span className="text-bad block font-medium">{status}</span>}
                </UnsavedChanges>
              ) : (
                <div className="flex items-center gap-4">
                  <p
                    role="status"
                    className={error ? 'text-bad min-w-0 flex-1 text-sm font-medium' : 'text-muted flex-1 text-sm'}
                  >
                    {status}
                  </p>
                  <Button type="submit" variant="primary" disabled={busy}>
                    Save the design
                  </Button>
                </div>
              )}
            </div>
          )}
        </form>
      </div>
    </DraftContext>
  )
}
