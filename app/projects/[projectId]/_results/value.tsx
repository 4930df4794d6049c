import type { ReactElement, ReactNode } from 'react'
import type { Estimate } from '@/lib/stats/estimate'
import { fixed, interval } from '@/lib/stats/format'

/** A statistic with its interval, or why it is undefined. */
export function Value({ of, digits = 2 }: { of: Estimate; digits?: number }): ReactElement {
  if (of.value === null)
    return <span className="text-muted inline-block max-w-56 text-xs whitespace-normal">undefined: {of.reason}</span>
  return (
    <span className="whitespace-nowrap tabular-nums">
      <data value={of.value} className="font-medium">
        {fixed(of.value, digits)}
      </data>
      {of.ci && <span className="text-muted text-xs"> {interval(of.ci, digits)}</span>}
    </span>
  )
}

/** What is a click away, at the foot of a flush card. */
export function More({ summary, children }: { summary: string; children: ReactNode }): ReactElement {
  return (
    <details className="border-t">
      <summary className="text-accent px-5 py-3 text-sm font-medium -outline-offset-2">{summary}</summary>
      {children}
    </details>
  )
}

export function Headers({ left, right = [] }: { left: string[]; right?: string[] }): ReactElement {
  return (
    <thead>
      <tr>
        {[...left, ...right].map((header, at) => (
          <th key={at} scope="col" className={at < left.length ? undefined : 'number'}>
            {header}
          </th>
        ))}
      </tr>
    </thead>
  )
}
