import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { duration } from '@/app/_ui/format'
import type { RunView } from '@/lib/batches/get-batch'

export const hasFailedTexts = (run: RunView): boolean => run.parts.some(({ failed }) => failed > 0)

export function RunStatus({ run }: { run: RunView }): ReactElement {
  if (run.status === 'running')
    return <Badge tone={run.unattended ? 'warn' : 'info'}>{run.unattended ? 'Waiting for a worker' : 'Running'}</Badge>
  if (run.status === 'cancelled') return <Badge>Cancelled</Badge>
  if (run.status === 'done')
    return hasFailedTexts(run) ? <Badge tone="warn">Done, with gaps</Badge> : <Badge tone="good">Done</Badge>
  const someDone = run.parts.some(({ state, task }) => state === 'done' && task === run.kind)
  return <Badge tone="bad">{someDone ? 'Partly failed' : 'Failed'}</Badge>
}

/** How far the current stage is, from 0 to 100. */
export function stagePercent({ parts, stage }: RunView): number {
  const shares = parts
    .filter((part) => part.stage === stage)
    .map(({ state, done, total }) => (state === 'done' || state === 'failed' ? 1 : done / (total ?? Infinity)))
  return Math.floor((100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length)
}

/** One line on what a run is doing, or how it ended. */
export function runSummary(run: RunView): string {
  if (run.finishedAt) {
    const seconds = (new Date(run.finishedAt).getTime() - new Date(run.queuedAt).getTime()) / 1000
    return `${run.status === 'done' ? 'Took' : 'Ended after'} ${duration(Math.max(1, seconds))}`
  }
  const download = run.parts.find((part) => part.download)?.download
  if (download)
    return `Downloading ${download.model}: ${Math.round(download.loaded / 1e6)} of ${Math.round(download.total / 1e6)} MB`
  if (run.secondsLeft === null)
    return run.parts.some(({ state }) => state === 'running') ? 'Getting started' : 'Waiting for its turn'
  const next = run.parts.find(({ stage }) => stage === run.stage + 1)
  const then = !next ? '' : next.task === 'score' ? ', then scoring' : ' in this stage'
  return `${run.secondsLeft < 10 ? 'A few seconds' : `About ${duration(run.secondsLeft)}`} left${then}`
}
