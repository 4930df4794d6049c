import type { ReactElement } from 'react'

export function Logo({ compact }: { compact?: boolean }): ReactElement {
  return (
    <span className="inline-flex items-center gap-2 font-semibold tracking-tight">
      <svg viewBox="0 0 32 32" className="size-7 shrink-0" aria-hidden>
        <rect width="32" height="32" rx="8" className="fill-accent" />
        <path
          d="M8 13c5-6 11 5 16-1M8 21c5-6 11 5 16-1"
          fill="none"
          strokeWidth="2.8"
          strokeLinecap="round"
          className="stroke-on-accent"
        />
      </svg>
      <span className={compact ? 'max-sm:sr-only' : undefined}>ParaPanel</span>
    </span>
  )
}
