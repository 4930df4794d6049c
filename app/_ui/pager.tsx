import type { ReactElement } from 'react'
import { ButtonLink } from './button'

interface PagerProps {
  page: { offset: number; limit: number; total: number }
  /** The rest of the query, to be kept. */
  query?: Record<string, string | string[] | undefined>
}

export function Pager({ page: { offset, limit, total }, query }: PagerProps): ReactElement | null {
  if (total <= limit && offset === 0) return null
  const count = (number: number): string => number.toLocaleString('en')
  return (
    <nav aria-label="Pages" className="flex items-center gap-2 px-5 py-3 text-sm">
      <p className="text-muted mr-auto tabular-nums">
        {count(Math.min(total, offset + 1))}–{count(Math.min(total, offset + limit))} of {count(total)}
      </p>
      {offset > 0 && (
        <ButtonLink size="small" href={{ query: { ...query, offset: Math.max(0, offset - limit) } }}>
          Previous
        </ButtonLink>
      )}
      {offset + limit < total && (
        <ButtonLink size="small" href={{ query: { ...query, offset: offset + limit } }}>
          Next
        </ButtonLink>
      )}
    </nav>
  )
}
