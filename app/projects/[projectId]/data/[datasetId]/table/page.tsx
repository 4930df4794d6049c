import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { PageHeader } from '@/app/_ui/page-header'
import { listBatches } from '@/lib/batches/get-batch'
import { getDataset } from '@/lib/corpora/get-dataset'
import { ScoresTable } from './scores-table'

export const metadata: Metadata = { title: 'Table for a paper' }

export default async function DatasetTablePage(props: {
  params: Promise<{ projectId: string; datasetId: string }>
}): Promise<ReactElement> {
  const { projectId, datasetId } = await props.params
  const { actor, canEdit } = await openProject(projectId)
  const running = await orNotFound(listBatches(actor, { projectId, datasetId, status: 'running', limit: 1 }))
  const { name, systems } = await orNotFound(getDataset(actor, { projectId, datasetId }))
  return (
    <>
      <PageHeader
        back={{ href: `/projects/${projectId}/data/${datasetId}`, label: name }}
        title="Table for a paper"
        description="The automatic scores of all outputs, whether or not anyone has rated them."
      />
      <ScoresTable
        {...{ projectId, datasetId, canEdit }}
        systems={systems.map((system) => system.name)}
        batchId={running.items[0]?.id}
      />
    </>
  )
}
