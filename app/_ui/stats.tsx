import type { ReactElement, ReactNode } from 'react'

/** A row of headline figures. */
export function Stats({ items }: { items: { label: string; value: ReactNode; note?: ReactNode }[] }): ReactElement {
  return (
    <dl className="grid grid-cols-2 gap-x-6 gap-y-4 sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none">
      {items.map(({ label, value, note }) => (
        <div key={label}>
          <dt className="text-muted text-xs font-medium">{label}</dt>
          <dd className="mt-0.5 text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
          {note && <dd className="text-muted text-xs">{note}</dd>}
        </div>
      ))}
    </dl>
  )
}
