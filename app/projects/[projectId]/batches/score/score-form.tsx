'use client'

import { type ReactElement, useState } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Form } from '@/app/_ui/form'
import type { StartedRun } from '@/lib/runs/create-run'
import type { BatchFormProps } from '../_form/batch-form-page'
import { DatasetSelect } from '../_form/dataset-select'
import { MetricPicker, noScoring } from '../_form/metric-picker'

export function ScoreForm({ projectId, datasets, methods, ...first }: BatchFormProps): ReactElement {
  const [datasetId, setDatasetId] = useState(first.datasetId)
  const [scoring, setScoring] = useState(noScoring)
  async function start() {
    const { id } = await callApi<StartedRun>('POST', `/projects/${projectId}/datasets/${datasetId}/score`, scoring)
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
        <MetricPicker metrics={methods.metrics} value={scoring} onChange={setScoring} />
      </Card>
    </Form>
  )
}
