import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { openProject } from '@/app/_session/page-access'
import { PageHeader } from '@/app/_ui/page-header'
import { ImportForm } from './import-form'

export const metadata: Metadata = { title: 'Import ratings' }

export default async function ImportRatingsPage(props: {
  params: Promise<{ projectId: string }>
}): Promise<ReactElement> {
  const { project } = await openProject((await props.params).projectId, 'researcher')
  const ratings = `/projects/${project.id}/ratings`
  return (
    <>
      <PageHeader
        back={{ href: ratings, label: 'Imported ratings' }}
        title="Import ratings"
        description="A table of ratings, an export of Qualtrics, Google Forms, MTurk or Label Studio, or a bundle from ParaPanel. It is imported whole or not at all."
      />
      <ImportForm projectId={project.id} />
    </>
  )
}
