import Link from 'next/link'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import type { Outcome } from '@/lib/annotation/ending'
import { outcomeWords } from './outcome-words'

/** How many people have each outcome. Each count opens the table of those people. */
export function OutcomeLinks({ path, counts }: { path: string; counts: Record<Outcome, number> }): ReactElement {
  const present = (Object.keys(outcomeWords) as Outcome[]).filter((outcome) => counts[outcome] > 0)
  return (
    <ul aria-label="People by outcome" className="flex flex-wrap gap-2 empty:hidden">
      {present.map((outcome) => (
        <li key={outcome}>
          <Link
            href={`${path}/raters?outcome=${outcome}`}
            className="inline-flex min-h-6 items-center hover:opacity-80"
          >
            <Badge tone={outcomeWords[outcome].tone}>
              {counts[outcome].toLocaleString('en')} {outcomeWords[outcome].label.toLowerCase()}
            </Badge>
          </Link>
        </li>
      ))}
    </ul>
  )
}
