import Link from 'next/link'
import type { ReactElement, ReactNode } from 'react'
import { SystemName } from '@/app/_ui/system-color'
import type { Estimate } from '@/lib/stats/estimate'
import { fixed, interval } from '@/lib/stats/format'
import { CriterionChoices } from '../choices'
import { linkTo, type AnyView } from '../view'

/** Charts with more rows than this show the systems with the most sources. */
export const MOST_SYSTEMS_DRAWN = 50

export function mostCovered<System extends { sources: number }>(systems: System[], most: number): System[] {
  const kept = new Set(systems.toSorted((a, b) => b.sources - a.sources).slice(0, most))
  return systems.filter((system) => kept.has(system))
}

/** The texts of the view's criterion. */
export const textsOf = (view: AnyView, filter: Record<string, string | undefined> = {}): string =>
  linkTo(view, 'texts', { criterion: view.criterion.criterion, ...filter })

export function CriterionLine({ view }: { view: AnyView }): ReactElement {
  const { question } = view.criterion
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 empty:hidden">
      <CriterionChoices view={view} />
      {question && <p className="text-muted font-serif">“{question}”</p>}
    </div>
  )
}

/** The first cell of a system's row, which stays in view while the table scrolls. */
export function SystemHeader({ view, system }: { view: AnyView; system: string }): ReactElement {
  return (
    <th scope="row" className="bg-surface sticky left-0 z-10">
      <div className="w-max max-w-28 wrap-anywhere sm:max-w-64">
        <SystemName name={system} color={view.colors.get(system)} />
      </div>
    </th>
  )
}

export function Opens({ href, children }: { href: string; children: ReactNode }): ReactElement {
  return (
    <Link prefetch={false} href={href} className="hover:underline">
      {children}
    </Link>
  )
}

export interface Headline {
  question: string
  result: Estimate
  /** The result is in percent. */
  percent?: boolean
  reading: string
  method: string
}

/** A few large figures, each with a plain reading and its method. */
export function Headlines({ items }: { items: Headline[] }): ReactElement {
  return (
    <dl className="grid gap-6 px-5 pb-5 md:grid-cols-3">
      {items.map(({ question, result, percent, reading, method }) => (
        <div key={question}>
          <dt className="text-muted text-xs font-medium">{question}</dt>
          <dd className="mt-0.5">
            {result.value === null ? (
              <p className="font-medium">undefined: {result.reason}</p>
            ) : (
              <p className="tabular-nums">
                <span className="text-3xl font-semibold tracking-tight">
                  {percent ? `${fixed(result.value, 1)}%` : fixed(result.value)}
                </span>{' '}
                <span className="text-muted text-sm">{interval(result.ci, percent ? 1 : 2)}</span>
              </p>
            )}
            <p className="text-sm font-medium first-letter:uppercase">{reading}</p>
            <p className="text-muted mt-1 text-xs">{method}</p>
          </dd>
        </div>
      ))}
    </dl>
  )
}
