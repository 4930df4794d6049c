import { ChevronLeft } from 'lucide-react'
import Link from 'next/link'
import type { ReactElement, ReactNode } from 'react'

interface PageHeaderProps {
  title: ReactNode
  description?: ReactNode
  /** Badges, shown beside the title. */
  status?: ReactNode
  actions?: ReactNode
  back?: { href: string; label: string }
}

export function PageHeader({ title, description, status, actions, back }: PageHeaderProps): ReactElement {
  return (
    <div className="mb-6">
      {back && (
        <Link
          href={back.href}
          className="text-muted hover:text-ink mb-1 -ml-1 inline-flex min-h-6 items-center text-sm"
        >
          <ChevronLeft className="size-4" aria-hidden />
          {back.label}
        </Link>
      )}
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-72">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="min-w-0 text-2xl font-semibold tracking-tight wrap-break-word">{title}</h1>
            {status}
          </div>
          {description && <p className="text-muted mt-1 max-w-3xl text-sm">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
    </div>
  )
}
