'use client'

import { useState, type ReactElement, type ReactNode } from 'react'
import type { ButtonLook } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { FormDialog } from '@/app/_ui/form-dialog'
import { followUpName } from '@/lib/studies/copy-name'
import type { Follows } from '@/lib/studies/follow-fields'
import type { StudyKey } from '@/lib/studies/open-study'
import { raterChoices, raterHints, sourceChoices } from './follow-choices'

interface FollowUpDialogProps {
  study: StudyKey
  name: string
  size: number
  /** For someone who has asked for a copy, and may really want just that. */
  offersCopy?: boolean
  look?: ButtonLook
  children: ReactNode
}

const optionsOf = (choices: Record<string, string>): ReactElement[] =>
  Object.entries(choices).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ))

/** Starts the draft of the study that comes after a launched one. */
export function FollowUpDialog({ study, name, size, offersCopy, look, children }: FollowUpDialogProps): ReactElement {
  const [exact, setExact] = useState(false)
  const [raters, setRaters] = useState<Follows['raters']>('any')

  async function create(values: Record<string, string>): Promise<string> {
    const { id } = exact
      ? await callApi('POST /projects/{projectId}/studies/{studyId}/copies', study)
      : await callApi('POST /projects/{projectId}/studies/{studyId}/follow-ups', {
          ...study,
          name: values.name,
          size: Number(values.size),
          sources: values.sources as Follows['sources'],
          raters,
        })
    return `/projects/${study.projectId}/studies/${id}/design`
  }

  return (
    <FormDialog
      title={offersCopy ? 'Copy this study' : 'Start a follow-up study'}
      opener={children}
      look={look}
      submitLabel="Create the draft"
      onSubmit={create}
    >
      {(errorAt) => (
        <>
          {offersCopy && (
            <fieldset className="space-y-2">
              <legend className="sr-only">Kind of copy</legend>
              <Checkbox
                type="radio"
                name="kind"
                label="A follow-up, such as the main study after a pilot"
                hint="It shows what you changed, and whether raters then agreed more."
                checked={!exact}
                onChange={() => setExact(false)}
              />
              <Checkbox
                type="radio"
                name="kind"
                label="An exact copy"
                hint="It keeps the seed, so it draws the same sources, and the same people can rate them again."
                checked={exact}
                onChange={() => setExact(true)}
              />
            </fieldset>
          )}
          {!exact && (
            <>
              <div className="grid gap-3 sm:grid-cols-[1fr_7rem]">
                <Input label="Name" name="name" required defaultValue={followUpName(name)} error={errorAt('name')} />
                <Input
                  label="Sources"
                  name="size"
                  type="number"
                  min={1}
                  required
                  defaultValue={size}
                  error={errorAt('size')}
                />
              </div>
              <Select label="Which sources" name="sources">
                {optionsOf(sourceChoices)}
              </Select>
              <Select
                label="Which raters"
                hint={raterHints[raters]}
                value={raters}
                onChange={({ target }) => setRaters(target.value as Follows['raters'])}
              >
                {optionsOf(raterChoices)}
              </Select>
              <p className="text-muted text-sm">
                The draft starts from this study’s design, and you can change all of it. Completion codes, return
                addresses and places are not carried over, since they belong to one round of recruiting.
              </p>
            </>
          )}
        </>
      )}
    </FormDialog>
  )
}
