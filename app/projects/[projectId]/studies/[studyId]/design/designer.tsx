'use client'

import { useEffect, useRef, useState, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Select } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import { useAction } from '@/app/_ui/use-action'
import type { Design, KnownScreen } from '@/lib/studies/design'
import type { StudyView } from '@/lib/studies/get-study'
import { ChoiceAt, TextAt } from './controls'
import { CriteriaSection } from './criteria-section'
import { DraftContext, withValue, type Draft } from './draft'
import { editors } from './editors/list'
import { GuidelinesSection } from './guidelines-section'
import { ChecksSection, PracticeSection } from './quality-sections'
import { RatersSection } from './raters-section'
import { SampleSection, type DatasetChoice } from './sample-section'

const filled = (lines: string[]): string[] => lines.filter((line) => line.trim() !== '')

/** Without what editing leaves behind: empty lines, and words for points that a scale no longer has. */
function tidied(design: Design): Design {
  const tidy = (screen: KnownScreen): KnownScreen => ({ ...screen, others: filled(screen.others) })
  return {
    ...design,
    criteria: design.criteria.map((criterion) => ({ ...criterion, ...editors[criterion.kind].tidy(criterion) })),
    questionnaire: design.questionnaire.map((question) => ({ ...question, options: filled(question.options) })),
    practice: design.practice.map(tidy),
    checks: design.checks.map(tidy),
  }
}

export function Designer({
  study,
  path,
  datasets,
  fixed,
}: {
  study: StudyView
  path: string
  datasets: DatasetChoice[]
  fixed: boolean
}): ReactElement {
  const [design, setDesign] = useState(study.design)
  const [datasetId, setDatasetId] = useState(study.datasetId ?? '')
  const { run, busy, error, errorAt } = useAction()
  const form = useRef<HTMLFormElement>(null)
  const changed = design !== study.design || datasetId !== (study.datasetId ?? '')

  useEffect(() => {
    const wrong = form.current?.querySelector<HTMLElement>('[aria-invalid], [data-invalid]')
    if (!error || !wrong) return
    wrong.focus({ preventScroll: true })
    wrong.scrollIntoView({ block: 'center' })
  }, [error])

  useEffect(() => {
    if (!changed || fixed || busy) return
    const stop = new AbortController()
    addEventListener('beforeunload', (event) => event.preventDefault(), { signal: stop.signal })
    // Links within the app do not unload the page.
    const askFirst = (event: MouseEvent): void => {
      const leaves = event.target instanceof Element && event.target.closest('a[href]:not([download], [target])')
      if (leaves && !confirm('Leave without saving your changes?')) event.preventDefault()
    }
    document.addEventListener('click', askFirst, { capture: true, signal: stop.signal })
    return () => stop.abort()
  }, [changed, fixed, busy])

  const draft: Draft = {
    design,
    fixed,
    set: (at, value) => setDesign((old) => withValue(old, at, value)),
    errorAt: (at) => errorAt(`design.${at}`),
  }
  const basics = (
    <div className="grid gap-3 sm:grid-cols-2">
      <TextAt path="name" label="Name" hint="For your team." />
      <TextAt path="title" label="Title" hint="What raters see. Keep system names out of it." />
      <Select
        label="Data set"
        value={datasetId}
        error={errorAt('datasetId')}
        onChange={({ target }) => setDatasetId(target.value)}
      >
        {!study.datasetId && <option value="">Deleted</option>}
        {datasets.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
      <ChoiceAt path="language" label="Language of the rating pages" options={{ en: 'English', de: 'Deutsch' }} />
    </div>
  )
  const sections = [
    { id: 'basics', title: 'Basics', content: basics },
    {
      id: 'sample',
      title: 'Sample',
      description: 'Identical outputs of several systems are rated once, and count for each.',
      content: <SampleSection dataset={datasets.find(({ id }) => id === datasetId)} />,
    },
    { id: 'criteria', title: 'Criteria', content: <CriteriaSection /> },
    { id: 'guidelines', title: 'Guidelines', content: <GuidelinesSection /> },
    { id: 'raters', title: 'Raters', content: <RatersSection /> },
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
            void run(() =>
              callApi('PUT /projects/{projectId}/studies/{studyId}', {
                projectId: study.projectId,
                studyId: study.id,
                datasetId,
                design: tidied(design),
              }).then(() => path),
            )
          }}
        >
          <fieldset disabled={fixed} className="min-w-0 space-y-6 [&_.control:disabled]:opacity-100">
            {sections.map(({ content, ...card }) => (
              <Card key={card.id} className="scroll-mt-6" {...card}>
                <div className="space-y-4">{content}</div>
              </Card>
            ))}
          </fieldset>
          {!fixed && (
            <div className="bg-surface sticky bottom-3 mt-6 flex items-center gap-4 rounded-xl border px-4 py-3 shadow-lg">
              <p
                role="status"
                className={error ? 'text-bad min-w-0 flex-1 text-sm font-medium' : 'text-muted flex-1 text-sm'}
              >
                {error && error.fields.length > 0
                  ? `Not saved. ${counted(error.fields.length, 'field')} to correct: ${error.fields[0].message}`
                  : (error?.message ?? (changed ? 'You have unsaved changes.' : 'No changes yet.'))}
              </p>
              <Button type="submit" variant="primary" disabled={busy}>
                Save the design
              </Button>
            </div>
          )}
        </form>
      </div>
    </DraftContext>
  )
}
