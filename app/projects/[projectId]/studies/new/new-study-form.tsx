'use client'

import { useState, type ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { counted } from '@/app/_ui/format'
import type { DatasetSummary } from '@/lib/corpora/list-datasets'
import type { ProtocolName } from '@/lib/studies/protocols/list'
import { type Carried, CarriedFilters } from './carried-filters'

interface NewStudyFormProps {
  projectId: string
  datasets: DatasetSummary[]
  chosen: DatasetSummary
  protocols: { name: string; label: string; description: string }[]
  carried: Carried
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

export function NewStudyForm({ projectId, datasets, chosen, protocols, carried }: NewStudyFormProps): ReactElement {
  const [start, setStart] = useState(protocols[0].name)
  const [datasetId, setDatasetId] = useState(chosen.id)
  const unused =
    start === fromFile.name
      ? 'a study file has a sample of its own'
      : datasetId === chosen.id
        ? undefined
        : 'they belong to another data set'
  const sample = unused ? {} : { filters: carried.filters, systems: carried.systems, where: carried.where }
  const dataset = datasets.find(({ id }) => id === datasetId) ?? chosen
  // The language follows the data set until someone chooses one.
  const [chosenLanguage, setLanguage] = useState<string>()
  const studies = `/projects/${projectId}/studies`

  async function create({ language, name }: Record<string, string>, form: HTMLFormElement): Promise<string> {
    const named = name.trim() ? { name } : {}
    const body =
      start === fromFile.name
        ? { design: { ...(await readDesign(new FormData(form).get('file') as File)), ...named } }
        : { protocol: start as ProtocolName, design: { language, sample, ...named } }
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
          <Select
            label="Data set"
            name="datasetId"
            value={datasetId}
            onChange={({ target }) => setDatasetId(target.value)}
          >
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
              value={chosenLanguage ?? (/^de\b/.test(dataset.lang) ? 'de' : 'en')}
              onChange={({ target }) => setLanguage(target.value)}
            >
              <option value="en">English</option>
              <option value="de">Deutsch</option>
            </Select>
          )}
        </div>
        <Input label="Name" name="name" hint="Optional. Raters never see it." maxLength={120} />
        <CarriedFilters carried={carried} unused={unused} />
      </Form>
    </Card>
  )
}
