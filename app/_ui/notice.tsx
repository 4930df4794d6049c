import { clsx } from 'clsx'
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'

const tones = {
  info: { Icon: Info, box: 'bg-accent-soft', icon: 'text-accent' },
  good: { Icon: CircleCheck, box: 'bg-good-soft', icon: 'text-good' },
  warn: { Icon: TriangleAlert, box: 'bg-warn-soft', icon: 'text-warn' },
  bad: { Icon: CircleAlert, box: 'bg-bad-soft', icon: 'text-bad' },
}

interface NoticeProps {
  tone?: keyof typeof tones
  title?: ReactNode
  className?: string
  children?: ReactNode
}

export function Notice({ tone = 'info', title, className, children }: NoticeProps): ReactElement {
  const { Icon, box, icon } = tones[tone]
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={clsx('flex gap-3 rounded-lg px-4 py-3 text-sm', box, className)}
    >
      <Icon className={clsx('mt-0.5 size-4 shrink-0', icon)} aria-hidden />
      <div className="min-w-0 flex-1 space-y-1 wrap-break-word">
        {title && <p className="font-semibold">{title}</p>}
        {children && <div>{children}</div>}
      </div>
    </div>
  )
}
