'use client'

import { type ReactElement, useState } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Form } from '@/app/_ui/form'
import type { BatchFormProps } from '../_form/batch-form-page'
import { DatasetSelect } from '../_form/dataset-select'
import { MetricPicker, noScoring } from '../_form/metric-picker'
import type { OptionValues } from '../_form/option-fields'
import { StudyQuestion } from './study-question'

const JUDGE = 'llm-judge'

export function ScoreForm({ projectId, datasets, methods, ...first }: BatchFormProps): ReactElement {
  const [datasetId, setDatasetId] = useState(first.datasetId)
  const [scoring, setScoring] = useState(noScoring)
  // Option fields keep their own text, so each pick mounts them anew.
  const [picks, setPicks] = useState(0)
  function setQuestion(options: OptionValues): void {
    const metrics = scoring.metrics.map((metric) =>
      metric.name === JUDGE ? { ...metric, options: { ...metric.options, choices: undefined, ...options } } : metric,
    )
    setScoring({ ...scoring, metrics })
    setPicks(picks + 1)
  }
  async function start() {
    const { id } = await callApi('POST /projects/{projectId}/datasets/{datasetId}/score', {
      projectId,
      datasetId,
      ...scoring,
    })
    return `/projects/${projectId}/batches/${id}`
  }
  return (
    <Form onSubmit={start} submitLabel="Start the batch">
      <Card>
        <DatasetSelect
          datasets={datasets}
          counting="output"
          value={datasetId}
          onChange={setDatasetId}
          className="mb-6 max-w-md"
        />
        <MetricPicker
          key={picks}
          metrics={methods.metrics}
          references={datasets.find(({ id }) => id === datasetId)?.hasReferences}
          value={scoring}
          onChange={setScoring}
        />
        {scoring.metrics.some(({ name }) => name === JUDGE) && (
          <StudyQuestion projectId={projectId} onPick={setQuestion} />
        )}
      </Card>
    </Form>
  )
}
