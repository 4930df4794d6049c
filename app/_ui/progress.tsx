import { clsx } from 'clsx'
import type { ReactElement } from 'react'

export function Progress(props: { label: string; value: number; max: number; className?: string }): ReactElement {
  const { label, value, max, className } = props
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={0}
      aria-valuemax={max}
      className={clsx('bg-line h-2 overflow-hidden rounded-full', className)}
    >
      <div
        className="bg-accent h-full rounded-full transition-[width] motion-reduce:transition-none"
        style={{ width: `${max > 0 ? Math.min(100, (100 * value) / max) : 0}%` }}
      />
    </div>
  )
}
