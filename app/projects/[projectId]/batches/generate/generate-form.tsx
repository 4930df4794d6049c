'use client'

import { type ReactElement, useState } from 'react'
import { Button } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Input } from '@/app/_ui/field'
import { Notice } from '@/app/_ui/notice'
import { useAction } from '@/app/_ui/use-action'
import type { StartedBatch } from '@/lib/batches/create-batch'
import type { BatchFormProps } from '../_form/batch-form-page'
import { DatasetSelect } from '../_form/dataset-select'
import { MetricPicker, noScoring } from '../_form/metric-picker'
import { Forecast } from './forecast'
import { type SystemChoice, SystemPicker } from './system-picker'
import { Trial } from './trial'

const numberIn = (fields: FormData, name: string) => (fields.get(name) ? Number(fields.get(name)) : undefined)

const amountIn = (fields: FormData) => ({ sentences: numberIn(fields, 'sentences'), limit: numberIn(fields, 'limit') })

export function GenerateForm({ projectId, datasets, methods, ...first }: BatchFormProps): ReactElement {
  const project = `/projects/${projectId}`
  const [datasetId, setDatasetId] = useState(first.datasetId)
  const [systems, setSystems] = useState<SystemChoice[]>([])
  const [amount, setAmount] = useState({})
  const [scoring, setScoring] = useState(noScoring)
  const [trial, setTrial] = useState<StartedBatch & { lang: string }>()
  const { run, busy, error, errorAt } = useAction()

  async function start(fields: FormData) {
    const request = {
      systems,
      ...scoring,
      ...amountIn(fields),
      seed: numberIn(fields, 'seed'),
      trial: fields.has('trial'),
    }
    const started = await callApi('POST /projects/{projectId}/datasets/{datasetId}/generate', {
      projectId,
      datasetId,
      ...request,
    })
    if (trial)
      await callApi('POST /projects/{projectId}/batches/{batchId}/cancel', { projectId, batchId: trial.id }).catch(
        () => {},
      )
    if (!request.trial) return `${project}/batches/${started.id}`
    setTrial({ ...started, lang: datasets.find(({ id }) => id === datasetId)?.lang ?? 'en' })
  }

  return (
    <form
      className="space-y-6"
      onChange={({ currentTarget }) => setAmount(amountIn(new FormData(currentTarget)))}
      onSubmit={(event) => {
        event.preventDefault()
        const fields = new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter)
        void run(() => start(fields))
      }}
    >
      <Card title="1. Texts">
        <div className="grid gap-4 sm:grid-cols-3 lg:grid-cols-5">
          <DatasetSelect
            datasets={datasets}
            counting="source"
            value={datasetId}
            onChange={setDatasetId}
            className="sm:col-span-3 lg:col-span-2"
          />
          <Input
            label="Sentences per document"
            name="sentences"
            type="number"
            min={1}
            placeholder="Whole texts"
            error={errorAt('sentences')}
            hint="Cuts articles into documents, as a new data set. The paper uses 5."
          />
          <Input
            label="Number of texts"
            name="limit"
            type="number"
            min={1}
            placeholder="All"
            error={errorAt('limit')}
            hint="The first so many. A later batch can go on from there."
          />
          <Input
            label="Seed"
            name="seed"
            type="number"
            min={0}
            defaultValue={1}
            error={errorAt('seed')}
            hint="The same seed gives the same outputs from local models."
          />
        </div>
      </Card>
      <Card title="2. Systems">
        <SystemPicker methods={methods} value={systems} onChange={setSystems} errorAt={errorAt} />
      </Card>
      <Card
        title="3. Scores"
        description="Self-BLEU, chrF, TER, WER and ROUGE are always computed. These take longer, and can also be added afterwards."
      >
        <MetricPicker
          references={datasets.find(({ id }) => id === datasetId)?.hasReferences}
          metrics={methods.metrics.filter(({ needs }) => needs !== 'nothing')}
          value={scoring}
          onChange={setScoring}
        />
      </Card>
      {systems.length > 0 && <Forecast {...{ projectId, datasetId, systems }} {...amount} />}
      {error && <Notice tone="bad">{error.message}</Notice>}
      <div className="flex flex-wrap items-center gap-3">
        <Button type="submit" name="trial" value="yes" disabled={busy || systems.length === 0}>
          Try three texts
        </Button>
        <Button type="submit" variant="primary" disabled={busy || systems.length === 0}>
          Start the batch
        </Button>
        {systems.length === 0 && <p className="text-muted text-sm">Choose at least one system.</p>}
      </div>
      {trial && (
        <Trial key={trial.id} projectId={projectId} trial={trial} lang={trial.lang} metrics={methods.metrics} />
      )}
    </form>
  )
}
