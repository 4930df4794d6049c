'use client'

import { CircleCheck, Hourglass, Info } from 'lucide-react'
import { useEffect, type ReactElement, type ReactNode } from 'react'
import type { Ending } from '@/lib/annotation/ending'
import type { Completion, Pause } from '@/lib/annotation/step'
import { buttonClass } from '../../_ui/button'
import { CopyField } from '../../_ui/copy-field'
import type { Words } from './words'

const REDIRECT_MS = 8000

interface StopProps {
  t: Words
  state: Exclude<Pause, 'welcome'> | 'invalid' | 'withdrawn' | 'unreachable' | 'previewed'
  ending?: Ending
  completion?: Completion
  /** They came by the open link, so a service may be waiting for their submission. */
  recruited?: boolean
  /** Leaves for the completion address by itself. */
  redirects?: boolean
  /** `h1` on a page that has no study’s title above it. */
  Heading?: 'h1' | 'h2'
  children?: ReactNode
}

/** These endings say no more than a state does, and share its words. */
const SHARED = { completed: 'done', 'failed-practice': 'not-qualified', 'study-closed': 'closed' } as const

const isShared = (ending: Ending): ending is keyof typeof SHARED => ending in SHARED

/** Says why there is no screen to rate. */
export function Stop({
  t,
  state,
  ending,
  completion,
  recruited,
  redirects,
  Heading = 'h2',
  children,
}: StopProps): ReactElement {
  const page = ending ? (isShared(ending) ? SHARED[ending] : ending) : state
  const completed = page === 'done'
  const hasWayBack = Boolean(completion?.code || completion?.url)
  const [title, text] = [t[`stops.${page}.title`], completed && hasWayBack ? t.handIn : t[`stops.${page}.text`]]
  const mustReturn = recruited && !completed && !hasWayBack && (ending !== undefined || state === 'withdrawn')
  const codeLabel = completed ? t.code : t.otherCode
  const Icon = completed
    ? CircleCheck
    : ['waiting', 'paused', 'not-launched', 'unreachable'].includes(state)
      ? Hourglass
      : Info
  const leavesFor = redirects ? completion?.url : undefined
  useEffect(() => {
    if (!leavesFor) return
    const timer = setTimeout(() => location.assign(leavesFor), REDIRECT_MS)
    return () => clearTimeout(timer)
  }, [leavesFor])
  return (
    <div className="m-auto flex w-full max-w-md flex-col items-center gap-4 px-4 py-12 text-center">
      <span className="bg-accent-soft text-accent rounded-full p-4">
        <Icon className="size-8" aria-hidden />
      </span>
      <div role="status">
        <Heading className="text-2xl font-semibold tracking-tight">{title}</Heading>
        <p className="text-muted mt-2">{text}</p>
        {mustReturn && <p className="text-muted mt-2">{t.pleaseReturn}</p>}
      </div>
      {completion?.code && (
        <div className="w-full text-start">
          <p className="mb-1 text-sm font-medium">{codeLabel}</p>
          <CopyField label={codeLabel} value={completion.code} copyLabel={t.copy} />
        </div>
      )}
      {completion?.url && (
        <a href={completion.url} rel="noreferrer" className={buttonClass({ variant: 'primary', size: 'large' })}>
          {completed ? t.returnToService : t.backToService}
        </a>
      )}
      {leavesFor && <p className="text-muted text-sm">{t.redirecting}</p>}
      {children}
    </div>
  )
}
