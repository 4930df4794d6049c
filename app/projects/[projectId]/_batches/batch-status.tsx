import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { counted, duration } from '@/app/_ui/format'
import type { BatchView, PartView } from '@/lib/batches/get-batch'

export function BatchStatus({
  batch,
}: {
  batch: Pick<BatchView, 'kind' | 'status' | 'complete' | 'parts' | 'unattended'>
}): ReactElement {
  if (batch.status === 'running')
    return (
      <Badge tone={batch.unattended ? 'warn' : 'info'}>{batch.unattended ? 'Waiting for a worker' : 'Running'}</Badge>
    )
  if (batch.status === 'cancelled') return <Badge>Cancelled</Badge>
  if (batch.complete) return <Badge tone="good">Done</Badge>
  const mainTask = { score: 'score', mine: 'store' }[batch.kind] ?? 'generate'
  const hasResults = batch.parts.some(({ task, done, failed }) => task === mainTask && done > failed)
  if (batch.status === 'done')
    return hasResults ? <Badge tone="warn">Done, with gaps</Badge> : <Badge tone="bad">No results</Badge>
  return <Badge tone="bad">{hasResults ? 'Partly failed' : 'Failed'}</Badge>
}

export const inUnits = (count: number, { unit }: PartView): string => counted(count, unit.replace(/s$/, ''), unit)

/** As in "3 of 8 pairs got no score". */
export function lackInWords(count: number, part: PartView): string {
  const lack = { score: 'got no score', generate: 'got no output' }[part.task] ?? 'not done'
  return `${count.toLocaleString('en')} of ${inUnits(part.total ?? count, part)} ${lack}`
}

/** A line for each part that failed or has texts that did, with its main reason. */
export const shortfalls = ({ parts }: BatchView): { id: number; what: string; why: string }[] =>
  parts
    .filter(({ error, failed }) => error || failed > 0)
    .map((part) => ({
      id: part.id,
      what: `${part.label}: ${part.missing ? lackInWords(part.missing, part) : 'could not start'}.`,
      why: part.error ?? part.reasons[0].note,
    }))

/** Says what a bar measures, since it starts again with each stage. */
export function stageInWords({ parts, stage }: BatchView): string {
  const { task, label } = parts.find((part) => part.stage === stage) ?? parts[0]
  const name = { score: 'Score', generate: 'Generate' }[task] ?? label
  const stages = new Set(parts.map((part) => part.stage)).size
  return stages > 1 ? `Stage ${stage + 1} of ${stages}: ${name}` : name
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
  const then = batch.parts.some(({ stage }) => stage > batch.stage) ? ' in this stage' : ''
  return `${batch.secondsLeft < 10 ? 'A few seconds' : `About ${duration(batch.secondsLeft)}`} left${then}`
}
