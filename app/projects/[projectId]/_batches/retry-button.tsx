import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import type { ButtonLook } from '@/app/_ui/button'
import type { BatchView } from '@/lib/batches/get-batch'

/** Nothing for a batch that is running or has all its results. */
export function RetryButton({
  projectId,
  batch,
  ...look
}: { projectId: string; batch: BatchView } & ButtonLook): ReactElement | null {
  if (batch.status === 'running' || batch.complete) return null
  return (
    <ApiButton
      route="POST /projects/{projectId}/batches/{batchId}/retry"
      input={{ projectId, batchId: batch.id }}
      {...look}
    >
      {batch.status === 'cancelled' ? 'Resume' : 'Retry'}
    </ApiButton>
  )
}
