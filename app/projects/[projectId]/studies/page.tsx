import { ClipboardList, Plus } from 'lucide-react'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { ButtonLink } from '@/app/_ui/button'
import { Empty } from '@/app/_ui/empty'
import { PageHeader } from '@/app/_ui/page-header'
import { Pager } from '@/app/_ui/pager'
import { listStudies } from '@/lib/studies/list-studies'
import { StudyList } from './study-list'

export const metadata = { title: 'Studies' }

export default async function StudiesPage(props: {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{ offset?: string }>
}): Promise<ReactElement> {
  const { projectId } = await props.params
  const { actor, canEdit } = await openProject(projectId)
  const page = await orNotFound(listStudies(actor, { projectId, offset: (await props.searchParams).offset }))
  const create = canEdit && (
    <ButtonLink variant="primary" href={`/projects/${projectId}/studies/new`}>
      <Plus aria-hidden />
      New study
    </ButtonLink>
  )
  return (
    <>
      <PageHeader title="Studies" actions={page.total > 0 && create} />
      {page.total === 0 ? (
        <Empty icon={<ClipboardList aria-hidden />} title="No studies yet" actions={create}>
          In a study, people rate a sample of your pairs without knowing which system wrote them. Start from a published
          protocol, or write your own.
        </Empty>
      ) : (
        <StudyList projectId={projectId} studies={page.items}>
          <Pager page={page} />
        </StudyList>
      )}
    </>
  )
}
