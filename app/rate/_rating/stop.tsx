'use client'

import { CircleCheck, Hourglass, Info } from 'lucide-react'
import { useEffect, type ReactElement, type ReactNode } from 'react'
import type { Pause } from '@/lib/annotation/step'
import { buttonClass } from '../../_ui/button'
import { CopyField } from '../../_ui/copy-field'
import type { Words } from './words'

const REDIRECT_MS = 8000

interface StopProps {
  t: Words
  state: Exclude<Pause, 'welcome'> | 'invalid' | 'withdrawn' | 'unreachable' | 'previewed'
  completion?: { code: string; url: string }
  /** Leaves for the completion address by itself. */
  redirects?: boolean
  children?: ReactNode
}

/** Says why there is no screen to rate. */
export function Stop({ t, state, completion, redirects, children }: StopProps): ReactElement {
  const [title, text] = [t[`stops.${state}.title`], t[`stops.${state}.text`]]
  const Icon =
    state === 'done'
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
        <h2 className="text-2xl font-semibold tracking-tight">{title}</h2>
        <p className="text-muted mt-2">{text}</p>
      </div>
      {completion?.code && (
        <div className="w-full text-start">
          <p className="mb-1 text-sm font-medium">{t.code}</p>
          <CopyField label={t.code} value={completion.code} copyLabel={t.copy} />
        </div>
      )}
      {completion?.url && (
        <a href={completion.url} rel="noreferrer" className={buttonClass({ variant: 'primary', size: 'large' })}>
          {t.returnToService}
        </a>
      )}
      {leavesFor && <p className="text-muted text-sm">{t.redirecting}</p>}
      {children}
    </div>
  )
}
