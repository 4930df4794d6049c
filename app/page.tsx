import { FlaskConical } from 'lucide-react'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { listProjects } from '@/lib/projects/list-projects'
import { NewProject } from './_home/new-project'
import { orNotFound, requireActor } from './_session/page-access'
import { ApiButton } from './_ui/api-button'
import { Badge } from './_ui/badge'
import { Empty } from './_ui/empty'
import { counted } from './_ui/format'
import { PageHeader } from './_ui/page-header'
import { Pager } from './_ui/pager'
import { Shell } from './_ui/shell'

export default async function HomePage(props: { searchParams: Promise<{ offset?: string }> }): Promise<ReactElement> {
  const actor = await requireActor()
  const page = await orNotFound(listProjects(actor, { offset: (await props.searchParams).offset }))
  const actions = (
    <>
      <ApiButton
        route="POST /example-project"
        input={{}}
        then="/projects/{id}"
        variant={page.total > 0 ? 'quiet' : 'secondary'}
      >
        Open an example project
      </ApiButton>
      <NewProject />
    </>
  )
  return (
    <Shell actor={actor}>
      <PageHeader title="Projects" actions={page.total > 0 && actions} />
      {page.total === 0 && (
        <Empty
          icon={<FlaskConical aria-hidden />}
          title="Start with your own texts, or look around first"
          actions={actions}
        >
          A project holds texts, their paraphrases and the studies in which people rate them. The example needs no
          download, and you can rate it at once.
        </Empty>
      )}
      <ul className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
        {page.items.map(({ id, name, description, role, counts }) => (
          <li key={id} className="min-w-0">
            <Link
              href={`/projects/${id}`}
              className="bg-surface hover:border-accent flex h-full flex-col gap-2 rounded-xl border p-5 shadow-xs"
            >
              <span className="flex items-start justify-between gap-3">
                <span className="min-w-0 font-semibold wrap-break-word">{name}</span>
                <Badge>{role}</Badge>
              </span>
              <span className="text-muted line-clamp-3 text-sm">{description}</span>
              <span className="text-muted mt-auto pt-2 text-xs">
                {counted(counts.datasets, 'data set')} · {counted(counts.studies, 'study', 'studies')} ·{' '}
                {counted(counts.memberships, 'member')}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      <Pager page={page} />
    </Shell>
  )
}
