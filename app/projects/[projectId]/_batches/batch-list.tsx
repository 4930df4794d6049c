import Link from 'next/link'
import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { dateTime } from '@/app/_ui/format'
import { Progress } from '@/app/_ui/progress'
import type { BatchView } from '@/lib/batches/get-batch'
import { BatchStatus, batchSummary, shortfalls, stageInWords, stagePercent } from './batch-status'
import { RetryButton } from './retry-button'

const SHORTFALLS = 3

interface BatchListProps {
  projectId: string
  batches: BatchView[]
  canEdit: boolean
}

export function BatchList({ projectId, batches, canEdit }: BatchListProps): ReactElement {
  return (
    <Card flush>
      <ul aria-label="Batches" className="divide-y">
        {batches.map((batch) => (
          <li
            key={batch.id}
            className="hover:bg-sunken/50 relative grid items-center gap-x-6 gap-y-2 px-5 py-3.5 text-sm sm:grid-cols-[minmax(0,1fr)_16rem]"
          >
            <div>
              <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
                <Link
                  href={`/projects/${projectId}/batches/${batch.id}`}
                  className="font-medium wrap-anywhere after:absolute after:inset-0"
                >
                  {batch.title}
                </Link>
                <BatchStatus batch={batch} />
              </div>
              <p className="text-muted mt-0.5 wrap-anywhere">
                {batch.datasetName} · {dateTime(batch.createdAt)}
              </p>
              {shortfalls(batch)
                .slice(0, SHORTFALLS)
                .map(({ id, what, why }) => (
                  <p key={id} className="mt-1 line-clamp-2 wrap-anywhere">
                    {what} <span className="text-muted">{why}</span>
                  </p>
                ))}
              {shortfalls(batch).length > SHORTFALLS && (
                <p className="mt-1">and {shortfalls(batch).length - SHORTFALLS} more</p>
              )}
            </div>
            <div className="text-muted space-y-1.5 sm:text-right">
              {batch.status === 'running' && (
                <>
                  <p className="text-ink">{stageInWords(batch)}</p>
                  <Progress label={`${batch.title}. ${stageInWords(batch)}`} value={stagePercent(batch)} max={100} />
                </>
              )}
              <p className="wrap-anywhere">{batchSummary(batch)}</p>
              {canEdit && (
                <div className="relative inline-block text-left empty:hidden">
                  <RetryButton projectId={projectId} batch={batch} size="small" />
                </div>
              )}
            </div>
          </li>
        ))}
      </ul>
    </Card>
  )
}
