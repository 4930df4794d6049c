import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { duration } from '@/app/_ui/format'
import type { BatchView } from '@/lib/batches/get-batch'

export const hasFailedTexts = (batch: Pick<BatchView, 'parts'>): boolean => batch.parts.some(({ failed }) => failed > 0)

export function BatchStatus({
  batch,
}: {
  batch: Pick<BatchView, 'kind' | 'status' | 'parts' | 'unattended'>
}): ReactElement {
  if (batch.status === 'running')
    return (
      <Badge tone={batch.unattended ? 'warn' : 'info'}>{batch.unattended ? 'Waiting for a worker' : 'Running'}</Badge>
    )
  if (batch.status === 'cancelled') return <Badge>Cancelled</Badge>
  if (batch.status === 'done')
    return hasFailedTexts(batch) ? <Badge tone="warn">Done, with gaps</Badge> : <Badge tone="good">Done</Badge>
  const someDone = batch.parts.some(({ state, task }) => state === 'done' && task === batch.kind)
  return <Badge tone="bad">{someDone ? 'Partly failed' : 'Failed'}</Badge>
}

/** How far the current stage is, from 0 to 100. */
export function stagePercent({ parts, stage }: BatchView): number {
  const shares = parts
    .filter((part) => part.stage === stage)
    .map(({ state, done, total }) => (state === 'done' || state === 'failed' ? 1 : done / (total ?? Infinity)))
  return Math.floor((100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length)
}

/** One line on what a batch is doing, or how it ended. */
export function batchSummary(batch: BatchView): string {
  if (batch.finishedAt) {
    const seconds = (new Date(batch.finishedAt).getTime() - new Date(batch.queuedAt).getTime()) / 1000
    return `${batch.status === 'done' ? 'Took' : 'Ended after'} ${duration(Math.max(1, seconds))}`
  }
  const download = batch.parts.find((part) => part.download)?.download
  if (download)
    return `Downloading ${download.model}: ${Math.round(download.loaded / 1e6)} of ${Math.round(download.total / 1e6)} MB`
  if (batch.secondsLeft === null)
    return batch.parts.some(({ state }) => state === 'running') ? 'Getting started' : 'Waiting for its turn'
  const next = batch.parts.find(({ stage }) => stage === batch.stage + 1)
  const then = !next ? '' : next.task === 'score' ? ', then scoring' : ' in this stage'
  return `${batch.secondsLeft < 10 ? 'A few seconds' : `About ${duration(batch.secondsLeft)}`} left${then}`
}
