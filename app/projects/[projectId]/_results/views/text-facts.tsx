import Link from 'next/link'
import type { ReactElement } from 'react'
import type { RatedText } from '@/lib/analysis/browse/rated-texts'
import { linkTo, type AnyView } from '../view'

/** Longer values are texts to read, and no filter that anybody wants. */
const LONGEST_LINKED = 60

const summaryClass = 'text-accent w-fit text-xs font-medium'

/** A text's references and the researcher's further columns. */
export function TextFacts({ view, text }: { view: AnyView; text: RatedText }): ReactElement {
  const { references = [], columns = {} } = text
  const [first, ...others] = references.map((reference, at) => (
    <p key={at} dir="auto" lang={view.report.about.lang} className="font-serif wrap-break-word whitespace-pre-line">
      {reference}
    </p>
  ))
  return (
    <dl className="flex flex-wrap gap-x-4 gap-y-1 text-sm empty:hidden">
      {first && (
        <div className="flex w-full items-baseline gap-2">
          <dt className="text-muted text-xs">Reference</dt>
          <dd className="min-w-0">
            {first}
            {others.length > 0 && (
              <details className="space-y-1">
                <summary className={summaryClass}>{others.length} more</summary>
                {others}
              </details>
            )}
          </dd>
        </div>
      )}
      {Object.entries(columns).map(([name, value]) => (
        <div key={name} className="flex min-w-0 items-baseline gap-1.5 text-xs wrap-anywhere">
          <dt className="text-muted max-w-40 shrink-0">{name}</dt>
          <dd dir="auto" className="min-w-0">
            {value.length <= LONGEST_LINKED ? (
              <Link
                prefetch={false}
                href={linkTo(view, 'texts', { column: `${name}=${value}` })}
                className="hover:underline"
              >
                {value}
              </Link>
            ) : (
              <details>
                <summary className={summaryClass}>{value.slice(0, LONGEST_LINKED).toWellFormed()}…</summary>
                <p className="whitespace-pre-line">{value}</p>
              </details>
            )}
          </dd>
        </div>
      ))}
    </dl>
  )
}
