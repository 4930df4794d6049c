'use client'

import { useRouter } from 'next/navigation'
import { useEffect, useState, type ReactElement } from 'react'
import type { Operations } from '@/lib/projects/list-operations'
import { callApi } from './call-api'
import { Progress } from './progress'

const EVERY_MS = 1000

/**
 * Shows how far the user's imports, launches and deletions are. A form renders it while its request is under way.
 * A page that opens in the middle of one passes it as `found`, and is then loaded again when it ends.
 */
export function OperationProgress({ found }: { found?: Operations['items'] }): ReactElement {
  const [items, setItems] = useState(found ?? [])
  const router = useRouter()
  const refreshes = found !== undefined
  useEffect(() => {
    const leaving = new AbortController()
    async function look(): Promise<void> {
      // Without an answer, what is shown stays until the next try.
      const reply = await callApi('GET /account/operations', {}, { signal: leaving.signal }).catch(() => undefined)
      if (leaving.signal.aborted) return
      if (reply) setItems(reply.items)
      if (refreshes && reply?.items.length === 0) router.refresh()
      else timer = setTimeout(look, EVERY_MS)
    }
    let timer = setTimeout(look, EVERY_MS)
    return () => {
      leaving.abort()
      clearTimeout(timer)
    }
  }, [refreshes, router])
  return (
    <div className="w-full space-y-3 empty:hidden">
      {items.map(({ label, done, total }, index) => (
        <div key={index} className="space-y-1.5">
          <p className="text-muted flex justify-between gap-4 text-sm">
            <span className="min-w-0 wrap-anywhere">{label}…</span>
            {total ? <span className="tabular-nums">{Math.min(99, Math.floor((100 * done) / total))}%</span> : null}
          </p>
          <Progress label={label} value={done} max={total ?? 0} />
        </div>
      ))}
    </div>
  )
}
