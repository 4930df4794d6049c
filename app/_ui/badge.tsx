import { clsx } from 'clsx'
import type { ReactElement, ReactNode } from 'react'

const tones = {
  plain: 'bg-sunken text-muted',
  info: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
}

export type BadgeTone = keyof typeof tones

export function Badge(props: { tone?: BadgeTone; title?: string; children: ReactNode }): ReactElement {
  const { tone = 'plain', title, children } = props
  return (
    <span
      title={title}
      className={clsx('inline-block rounded-full px-2 py-0.5 text-xs font-medium whitespace-nowrap', tones[tone])}
    >
      {children}
    </span>
  )
}
