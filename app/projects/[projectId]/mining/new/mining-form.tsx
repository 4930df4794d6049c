'use client'

import { type ReactElement, useState } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Form } from '@/app/_ui/form'
import type { MiningOptions } from '@/inference/mining/options'
import type { OptionsSchema } from '@/lib/batches/list-methods'
import type { BatchFormProps } from '../../batches/_form/batch-form-page'
import { DatasetSelect } from '../../batches/_form/dataset-select'
import { MetricPicker, type ScoringChoice } from '../../batches/_form/metric-picker'
import { OptionFields, type OptionValues } from '../../batches/_form/option-fields'

type MiningFormProps = BatchFormProps & { schema: OptionsSchema; initial?: MiningOptions }

const ARTICLE_OPTIONS = ['countries', 'minSourceArticles', 'minCharacters', 'finalPunctuation'] as const
const SENTENCE_OPTIONS = ['clean', 'boilerplateRepeats', 'minSentenceCharacters', 'maxSentenceCharacters'] as const

export function MiningForm({ projectId, datasets, methods, schema, initial, ...first }: MiningFormProps): ReactElement {
  const [datasetId, setDatasetId] = useState(first.datasetId)
  const [options, setOptions] = useState<OptionValues>(initial ?? {})
  const [scoring, setScoring] = useState<ScoringChoice>({ metrics: [], lowerTokenized: false })

  async function start() {
    const input = { projectId, datasetId, options, ...scoring }
    const { id } = await callApi('POST /projects/{projectId}/datasets/{datasetId}/mine', input)
    return `/projects/${projectId}/batches/${id}`
  }

  return (
    <Form onSubmit={start} submitLabel="Start mining">
      {(errorAt) => {
        const fields = (...names: (keyof MiningOptions)[]) => (
          <OptionFields
            schema={{ properties: Object.fromEntries(names.map((name) => [name, schema.properties![name]])) }}
            values={options}
            onChange={setOptions}
            errorAt={(name) => errorAt(`options.${name}`)}
          />
        )
        return (
          <>
            <Card
              title="1. Choose articles"
              description="The filters by country and source are skipped if the articles have no domain or URL."
            >
              <div className="space-y-5">
                <DatasetSelect
                  datasets={datasets}
                  counting="source"
                  value={datasetId}
                  onChange={setDatasetId}
                  className="max-w-md"
                />
                {fields('filter')}
                {options.filter !== false && fields(...ARTICLE_OPTIONS)}
              </div>
            </Card>
            <Card title="2. Split into sentences" description="A sentence that occurs twice is kept once.">
              {fields(...SENTENCE_OPTIONS)}
            </Card>
            <Card
              title="3. Find pairs"
              description="You can raise the threshold afterwards by looking at examples, so it is safe to start lower."
            >
              {fields('threshold', 'model', 'search')}
            </Card>
            <Card
              title="4. Score them"
              description="Every pair gets its cosine and the lexical scores. “Facts, fuzzy” catches the changed numbers, dates and names that a high cosine hides."
            >
              <MetricPicker
                metrics={methods.metrics.filter(
                  ({ name, needs, measures }) => needs !== 'nothing' && measures !== 'coherence' && name !== 'cosine',
                )}
                value={scoring}
                onChange={setScoring}
              />
            </Card>
          </>
        )
      }}
    </Form>
  )
}
