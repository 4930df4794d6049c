import { clsx } from 'clsx'
import type { ReactElement, ReactNode } from 'react'

interface CardProps {
  title?: ReactNode
  description?: ReactNode
  actions?: ReactNode
  /** No padding around the content, for a table or a list that reaches the edges. */
  flush?: boolean
  id?: string
  className?: string
  children?: ReactNode
}

export function Card({ title, description, actions, flush, id, className, children }: CardProps): ReactElement {
  return (
    <section id={id} className={clsx('bg-surface min-w-0 rounded-xl border shadow-xs', className)}>
      {title && (
        <div
          className={clsx('flex flex-wrap items-start justify-between gap-3 px-5 pt-5', (flush || !children) && 'pb-4')}
        >
          <div className="min-w-0 flex-1 basis-56">
            <h2 className="font-semibold wrap-break-word">{title}</h2>
            {description && <p className="text-muted mt-1 max-w-prose text-sm">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {children && <div className={flush ? undefined : 'p-5'}>{children}</div>}
    </section>
  )
}
