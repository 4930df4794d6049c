'use client'

import { useState, type ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import type { DatasetSummary } from '@/lib/corpora/list-datasets'
import type { Sample } from '@/lib/studies/design'
import type { ProtocolName } from '@/lib/studies/protocols/list'

interface NewStudyFormProps {
  projectId: string
  datasets: DatasetSummary[]
  chosen: DatasetSummary
  protocols: { name: string; label: string; description: string }[]
  /** Carried over from the pair browser. */
  filters: Sample['filters']
}

const fromFile = {
  name: 'file',
  label: 'A study file',
  description: 'A design that you or a colleague saved from another study.',
}

async function readDesign(file: File): Promise<object> {
  try {
    return JSON.parse(await file.text())
  } catch (error) {
    throw new Error(`${file.name} is not a study file: ${(error as Error).message}`)
  }
}

export function NewStudyForm({ projectId, datasets, chosen, protocols, filters }: NewStudyFormProps): ReactElement {
  const [start, setStart] = useState(protocols[0].name)
  const studies = `/projects/${projectId}/studies`

  async function create({ datasetId, language, name }: Record<string, string>, form: HTMLFormElement): Promise<string> {
    const named = name.trim() ? { name } : {}
    const body =
      start === fromFile.name
        ? { design: { ...(await readDesign(new FormData(form).get('file') as File)), ...named } }
        : { protocol: start as ProtocolName, design: { language, sample: { filters }, ...named } }
    const { id } = await callApi('POST /projects/{projectId}/studies', { projectId, datasetId, ...body })
    return `${studies}/${id}`
  }

  return (
    <Card>
      <Form submitLabel="Create the draft" onSubmit={create}>
        <fieldset className="grid gap-3 sm:grid-cols-2">
          <legend className="mb-2 text-sm font-medium">Start from</legend>
          {[...protocols, fromFile].map(({ name, label, description }) => (
            <Checkbox
              key={name}
              type="radio"
              name="start"
              label={<span className="font-semibold after:absolute after:inset-0 after:cursor-pointer">{label}</span>}
              hint={description}
              checked={start === name}
              onChange={() => setStart(name)}
              className="has-checked:border-accent has-checked:bg-accent-soft relative rounded-lg border p-3 *:first:z-10"
            />
          ))}
        </fieldset>
        <div className="grid gap-4 sm:grid-cols-2">
          <Select label="Data set" name="datasetId" defaultValue={chosen.id}>
            {datasets.map(({ id, name, outputs }) => (
              <option key={id} value={id}>
                {name} ({counted(outputs, 'output')})
              </option>
            ))}
          </Select>
          {start === fromFile.name ? (
            <Input label="Study file" name="file" type="file" accept=".json,application/json" required />
          ) : (
            <Select
              label="Language of the rating pages"
              name="language"
              defaultValue={chosen.lang.startsWith('de') ? 'de' : 'en'}
            >
              <option value="en">English</option>
              <option value="de">Deutsch</option>
            </Select>
          )}
        </div>
        <Input label="Name" name="name" hint="Optional. Raters never see it." maxLength={120} />
        {filters.length > 0 && start !== fromFile.name && (
          <Notice>The sample keeps your filters on {filters.map(({ metric }) => metric).join(', ')}.</Notice>
        )}
      </Form>
    </Card>
  )
}
