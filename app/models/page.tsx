import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { formatBytes } from '@/core/format-bytes'
import { listModels } from '@/lib/models/list-models'
import { requireActor } from '../_session/page-access'
import { AutoRefresh } from '../_ui/auto-refresh'
import { Card } from '../_ui/card'
import { counted } from '../_ui/format'
import { PageHeader } from '../_ui/page-header'
import { Shell } from '../_ui/shell'
import { AddModel } from './add-model'
import { ModelList } from './model-list'
import { WorkerList } from './worker-list'

export const metadata: Metadata = { title: 'Models' }

export default async function ModelsPage(): Promise<ReactElement> {
  const actor = await requireActor()
  const { folder, models, workers } = await listModels(actor)
  const stored = ['downloading', 'interrupted', 'ready'].flatMap((wanted) =>
    models.filter(({ state }) => state === wanted),
  )
  const absent = models.filter(({ state }) => state === 'absent')
  const used = formatBytes(stored.reduce((sum, { bytesOnDisk }) => sum + bytesOnDisk, 0))
  const summary = `${counted(stored.length, 'model')}, ${used}${folder ? `, in ${folder}` : ''}`
  const busy = stored.some(({ state }) => state === 'downloading') || workers.some(({ diagnosis }) => !diagnosis)
  return (
    <Shell actor={actor}>
      {busy && <AutoRefresh seconds={2} />}
      <PageHeader
        title="Models"
        description={`A batch downloads the models it needs, once, and then runs without a network. ${
          actor.isAdmin ? 'Download them here ahead of time, or free their space.' : 'An administrator can remove them.'
        }`}
        actions={actor.isAdmin && <AddModel />}
      />
      <div className="space-y-6">
        <Card
          flush
          title="On this server"
          description={
            <span className="wrap-anywhere">
              {stored.length > 0 ? summary : 'None yet. Rating and the word-overlap metrics need none.'}
            </span>
          }
        >
          {stored.length > 0 && <ModelList models={stored} canChange={actor.isAdmin} />}
        </Card>
        <Card
          flush
          title="Workers and their devices"
          description={
            workers.length > 0
              ? 'Each worker tries its devices when it starts. Restart it after installing a driver.'
              : 'No worker is running, so batches wait.'
          }
        >
          {workers.length > 0 && <WorkerList workers={workers} />}
        </Card>
        {absent.length > 0 && (
          <Card
            flush
            title="Not downloaded"
            description="The defaults of the metrics and generators, and some alternatives."
          >
            <ModelList models={absent} canChange={actor.isAdmin} />
          </Card>
        )}
      </div>
    </Shell>
  )
}
