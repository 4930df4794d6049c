'use client'

import { type ReactElement, useEffect, useRef, useState } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { systemColors } from '@/app/_ui/system-color'
import type { Sent } from '@/app/api/v1/_endpoints/routes'
import type { StartedBatch } from '@/lib/batches/create-batch'
import type { BatchView } from '@/lib/batches/get-batch'
import type { MetricInfo } from '@/lib/corpora/dataset-metrics'
import type { PairView } from '@/lib/corpora/pair-rows'
import { BatchStatus } from '../../_batches/batch-status'
import { PartList } from '../../_batches/part-list'
import { PairRow } from '../../_pairs/pair-row'

interface TrialProps {
  projectId: string
  trial: StartedBatch
  lang: string
  metrics: MetricInfo[]
}

/** Follows a trial batch and shows its outputs as they come. */
export function Trial({ projectId, trial, lang, metrics }: TrialProps): ReactElement {
  const [seen, setSeen] = useState<{ batch: Sent<BatchView>; pairs: PairView[] }>()
  const top = useRef<HTMLDivElement>(null)
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    let left = false
    async function look() {
      let again = true
      try {
        const batch = await callApi('GET /projects/{projectId}/batches/{batchId}', { projectId, batchId: trial.id })
        const { items } = await callApi('GET /projects/{projectId}/datasets/{datasetId}/pairs', {
          projectId,
          datasetId: trial.datasetId,
          limit: 60,
        })
        if (!left) setSeen({ batch, pairs: items })
        again = batch.status === 'running'
      } catch {
        // The server may be restarting, and the trial goes on when it is back.
      }
      if (again && !left) timer = setTimeout(look, 1000)
    }
    top.current?.scrollIntoView({ block: 'center' })
    void look()
    return () => {
      left = true
      clearTimeout(timer)
    }
  }, [projectId, trial])

  const systems = seen?.batch.parts.filter(({ task }) => task === 'generate') ?? []
  const colors = systemColors(systems.map(({ label }) => label))
  const failed = seen?.batch.parts.filter(({ task, error }) => task !== 'generate' && error) ?? []
  return (
    <div ref={top}>
      <Card
        flush
        title="Trial"
        description="These outputs are not added to the data set."
        actions={seen && <BatchStatus batch={seen.batch} />}
      >
        <PartList parts={[...failed, ...systems]} />
        <ul aria-label="Trial outputs">
          {seen?.pairs.map((pair) => (
            <PairRow key={pair.id} pair={pair} lang={lang} color={colors.get(pair.system)} metrics={metrics} />
          ))}
        </ul>
      </Card>
    </div>
  )
}
