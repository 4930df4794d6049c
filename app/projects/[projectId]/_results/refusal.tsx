import type { ReactElement } from 'react'
import { Notice } from '@/app/_ui/notice'
import { ParaPanelError } from '@/core/error'

/** Says why an analysis was turned down or stopped. Next.js would hide the reason behind its general error page. */
export function refusal(error: unknown): ReactElement {
  if (!(error instanceof ParaPanelError) || !['invalid', 'rate-limited', 'unavailable'].includes(error.code))
    throw error
  return <Notice tone="warn">{error.message}</Notice>
}
