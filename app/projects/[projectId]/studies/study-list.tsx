import Link from 'next/link'
import type { ReactElement, ReactNode } from 'react'
import { Card } from '@/app/_ui/card'
import { counted } from '@/app/_ui/format'
import { Progress } from '@/app/_ui/progress'
import type { StudySummary } from '@/lib/studies/list-studies'
import { StatusBadge } from './status-badge'

export function StudyList(props: {
  title?: string
  projectId: string
  studies: StudySummary[]
  children?: ReactNode
}): ReactElement {
  const { title, projectId, studies, children } = props
  return (
    <Card title={title} flush className="overflow-hidden">
      <ul className={title ? 'divide-y border-t' : 'divide-y'}>
        {studies.map(({ id, name, status, dataset, raters, seats, filledSeats }) => (
          <li key={id}>
            <Link
              href={`/projects/${projectId}/studies/${id}`}
              className="hover:bg-sunken/60 flex flex-wrap items-center gap-x-6 gap-y-2 px-5 py-4 -outline-offset-2"
            >
              <span className="min-w-0 flex-1 basis-64">
                <span className="mr-2 font-medium wrap-break-word">{name}</span> <StatusBadge status={status} />
                <span className="text-muted block text-sm">
                  {dataset ?? 'Its data set has been deleted'} · {counted(raters, 'rater')}
                </span>
              </span>
              {seats > 0 && (
                <div className="text-muted w-full text-xs tabular-nums sm:w-56">
                  <Progress label={`Progress of ${name}`} value={filledSeats} max={seats} className="mb-1" />
                  {filledSeats.toLocaleString('en')} of {counted(seats, 'answer')}
                </div>
              )}
            </Link>
          </li>
        ))}
      </ul>
      {children}
    </Card>
  )
}
