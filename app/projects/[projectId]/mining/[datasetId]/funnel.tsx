import type { ReactElement } from 'react'
import type { FunnelStep } from '@/inference/mining/funnel'

interface FunnelProps {
  steps: FunnelStep[]
  notices: string[]
  signature: string | null
}

/** Articles, sentences and pairs, each as bars that shrink from stage to stage. */
export function Funnel({ steps, notices, signature }: FunnelProps): ReactElement {
  return (
    <div className="space-y-5">
      <div className="grid gap-x-8 gap-y-6 lg:grid-cols-3">
        {[...new Set(steps.map(({ unit }) => unit))].map((unit) => (
          <Stages key={unit} steps={steps.filter((step) => step.unit === unit)} />
        ))}
      </div>
      <div className="text-muted space-y-1 text-xs">
        {notices.map((notice) => (
          <p key={notice}>{notice}</p>
        ))}
        {signature && <p className="font-mono wrap-anywhere">{signature}</p>}
      </div>
    </div>
  )
}

function Stages({ steps }: { steps: FunnelStep[] }): ReactElement {
  const share = (count: number) => `${(100 * count) / (steps[0].left || 1)}%`
  return (
    <div className="min-w-0">
      <h3 className="mb-3 text-sm font-semibold tabular-nums">
        {steps.at(-1)!.left.toLocaleString('en')} {steps[0].unit} kept
      </h3>
      <ol className="space-y-2.5 text-sm">
        {steps.map(({ label, removed, left }, at) => (
          <li key={label}>
            <div className="flex justify-between gap-3">
              <span className={at > 0 ? 'text-muted' : undefined}>{label}</span>
              <span className="font-medium tabular-nums">
                {at === 0 ? left.toLocaleString('en') : `${removed > 0 ? '−' : ''}${removed.toLocaleString('en')}`}
              </span>
            </div>
            <div className="bg-sunken mt-1 flex h-1.5 overflow-hidden rounded-full" aria-hidden>
              <div className="bg-accent" style={{ width: share(left) }} />
              <div className="bg-warn/60" style={{ width: share(removed) }} />
            </div>
          </li>
        ))}
      </ol>
    </div>
  )
}
