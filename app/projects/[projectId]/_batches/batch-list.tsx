import Link from 'next/link'
import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { dateTime } from '@/app/_ui/format'
import { Progress } from '@/app/_ui/progress'
import type { RunView } from '@/lib/batches/get-batch'
import { RunStatus, runSummary, stagePercent } from './batch-status'

export function RunList({ projectId, runs }: { projectId: string; runs: RunView[] }): ReactElement {
  return (
    <Card flush>
      <ul aria-label="Batches" className="divide-y">
        {runs.map((run) => (
          <li
            key={run.id}
            className="hover:bg-sunken/50 relative grid items-center gap-x-6 gap-y-2 px-5 py-3.5 text-sm sm:grid-cols-[minmax(0,1fr)_16rem]"
          >
            <div>
              <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
                <Link
                  href={`/projects/${projectId}/batches/${run.id}`}
                  className="font-medium wrap-anywhere after:absolute after:inset-0"
                >
                  {run.title}
                </Link>
                <RunStatus run={run} />
              </div>
              <p className="text-muted mt-0.5 wrap-anywhere">
                {run.datasetName} · {dateTime(run.createdAt)}
              </p>
            </div>
            <div className="text-muted space-y-1.5 sm:text-right">
              {run.status === 'running' && <Progress label={run.title} value={stagePercent(run)} max={100} />}
              <p className="wrap-anywhere">{runSummary(run)}</p>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  )
}
