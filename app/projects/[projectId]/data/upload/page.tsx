import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { openProject } from '@/app/_session/page-access'
import { PageHeader } from '@/app/_ui/page-header'
import { listDatasets } from '@/lib/corpora/list-datasets'
import { UploadForm } from './upload-form'

export const metadata: Metadata = { title: 'Upload' }

export default async function UploadPage(props: {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{ dataset?: string }>
}): Promise<ReactElement> {
  const [{ projectId }, query] = await Promise.all([props.params, props.searchParams])
  const { actor } = await openProject(projectId, 'researcher')
  const { items } = await listDatasets(actor, { projectId, limit: 1000 })
  const target = items.find(({ id }) => id === query.dataset)
  const data = `/projects/${projectId}/data`
  return (
    <>
      <PageHeader
        back={target ? { href: `${data}/${target.id}`, label: target.name } : { href: data, label: 'Data' }}
        title={target ? 'Add a file' : 'Upload a file'}
        description="You see a preview first. A file is imported whole or not at all, and importing it twice adds nothing."
      />
      <UploadForm
        projectId={projectId}
        datasets={items.map(({ id, name, sources }) => ({ id, name, sources }))}
        target={target?.id}
      />
    </>
  )
}
