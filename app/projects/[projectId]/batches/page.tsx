import { Gauge, Layers, Pickaxe, WandSparkles } from 'lucide-react'
import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { AutoRefresh } from '@/app/_ui/auto-refresh'
import { ButtonLink } from '@/app/_ui/button'
import { Empty } from '@/app/_ui/empty'
import { PageHeader } from '@/app/_ui/page-header'
import { Pager } from '@/app/_ui/pager'
import { listBatches } from '@/lib/batches/get-batch'
import { listDatasets } from '@/lib/corpora/list-datasets'
import { BatchList } from '../_batches/batch-list'

export const metadata: Metadata = { title: 'Batches' }

const starts = [
  {
    path: 'batches/generate',
    Icon: WandSparkles,
    title: 'Generate',
    text: 'Paraphrase your texts with several systems at once.',
  },
  { path: 'mining/new', Icon: Pickaxe, title: 'Mine', text: 'Find sentences in your articles that say the same.' },
  { path: 'batches/score', Icon: Gauge, title: 'Score', text: 'Measure meaning, coherence and fluency with models.' },
]

export default async function BatchesPage(props: {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{ offset?: string }>
}): Promise<ReactElement> {
  const { projectId } = await props.params
  const { actor, canEdit } = await openProject(projectId)
  const page = await orNotFound(listBatches(actor, { projectId, offset: (await props.searchParams).offset, limit: 20 }))
  const hasData = (await listDatasets(actor, { projectId, limit: 1 })).total > 0
  return (
    <>
      <PageHeader
        title="Batches"
        description="Batches run in the background. You can close the page, and they go on after a restart."
      />
      {canEdit && hasData && (
        <ul className="mb-6 grid gap-4 md:grid-cols-3">
          {starts.map(({ path, Icon, title, text }) => (
            <li
              key={path}
              className="bg-surface hover:border-accent relative flex gap-4 rounded-xl border p-4 shadow-xs"
            >
              <span className="bg-accent-soft text-accent self-start rounded-lg p-2">
                <Icon className="size-5" aria-hidden />
              </span>
              <div>
                <Link href={`/projects/${projectId}/${path}`} className="font-semibold after:absolute after:inset-0">
                  {title}
                </Link>
                <p className="text-muted text-sm">{text}</p>
              </div>
            </li>
          ))}
        </ul>
      )}
      {page.total > 0 ? (
        <BatchList projectId={projectId} batches={page.items} canEdit={canEdit} />
      ) : (
        <Empty
          icon={<Layers aria-hidden />}
          title="No batches yet"
          actions={
            canEdit &&
            !hasData && (
              <ButtonLink href={`/projects/${projectId}/data/upload`} variant="primary">
                Upload a file
              </ButtonLink>
            )
          }
        >
          {hasData
            ? 'Once a batch has been started, its progress shows here.'
            : 'A batch generates, mines or scores paraphrases. It needs texts first.'}
        </Empty>
      )}
      <Pager page={page} />
      {page.items.some(({ status }) => status === 'running') && <AutoRefresh seconds={2} />}
    </>
  )
}
