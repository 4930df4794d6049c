import { Eye, Pause, Play } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { ButtonLink } from '@/app/_ui/button'
import { PageHeader } from '@/app/_ui/page-header'
import { Tabs } from '@/app/_ui/tabs'
import type { StudyKey } from '@/lib/studies/open-study'
import { StatusBadge } from '../status-badge'
import { openStudyPage, type StudyPage } from './open-study-page'

function StatusActions({
  page: {
    study: { status },
    key,
  },
}: {
  page: StudyPage
}): ReactElement {
  const to = (next: 'paused' | 'running' | 'closed') =>
    ({ route: 'PUT /projects/{projectId}/studies/{studyId}/status', input: { ...key, status: next } }) as const
  return (
    <>
      {status === 'running' && (
        <ApiButton {...to('paused')}>
          <Pause aria-hidden />
          Pause
        </ApiButton>
      )}
      {(status === 'paused' || status === 'closed') && (
        <ApiButton {...to('running')}>
          <Play aria-hidden />
          {status === 'paused' ? 'Resume' : 'Reopen'}
        </ApiButton>
      )}
      {(status === 'running' || status === 'paused') && (
        <ApiButton
          {...to('closed')}
          confirm={{
            title: 'Close this study?',
            text: 'Raters get no more screens, and the results stop changing. Crowd workers who are still at work get the completion code. You can reopen it.',
            button: 'Close the study',
          }}
        >
          Close study
        </ApiButton>
      )}
    </>
  )
}

export default async function StudyLayout(props: {
  params: Promise<StudyKey>
  children: ReactNode
}): Promise<ReactElement> {
  const page = await openStudyPage(props.params)
  const { study, path, canEdit } = page
  const launched = study.status !== 'draft'
  const tabs = [
    { href: path, label: launched ? 'Progress' : 'Launch' },
    { href: `${path}/design`, label: 'Design' },
    ...(study.design.follows ? [{ href: `${path}/changes`, label: 'Changes' }] : []),
    { href: `${path}/raters`, label: 'Raters' },
    ...(launched && canEdit ? [{ href: `${path}/comments`, label: 'Comments' }] : []),
    ...(launched ? [{ href: `${path}/adjudication`, label: 'Adjudication' }] : []),
    ...(launched ? [{ href: `${path}/results`, label: 'Results' }] : []),
  ]
  return (
    <>
      <PageHeader
        title={study.name}
        status={<StatusBadge status={study.status} />}
        actions={
          <>
            {study.datasetId && (
              <ButtonLink href={`/preview/${study.projectId}/${study.id}`} prefetch={false}>
                <Eye aria-hidden />
                Preview
              </ButtonLink>
            )}
            {canEdit && <StatusActions page={page} />}
          </>
        }
      />
      <Tabs label="Study" tabs={tabs} className="-mt-3 mb-6 border-b" />
      {props.children}
    </>
  )
}
