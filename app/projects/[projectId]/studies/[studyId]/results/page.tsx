import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { ButtonLink } from '@/app/_ui/button'
import { getStudy } from '@/lib/studies/get-study'
import { Dashboard } from '../../../_results/dashboard'
import type { SearchParams } from '../../../_results/view'

export const metadata: Metadata = { title: 'Results' }

export default async function StudyResultsPage(props: {
  params: Promise<{ projectId: string; studyId: string }>
  searchParams: Promise<SearchParams>
}): Promise<ReactElement> {
  const [subject, searchParams] = await Promise.all([props.params, props.searchParams])
  const { actor, canEdit } = await openProject(subject.projectId)
  const { id, projectId, datasetId } = await orNotFound(getStudy(actor, subject))
  const address = `/projects/${projectId}/studies/${id}/results`
  const scoring = datasetId
    ? {
        text: 'Score this study’s data set, and you will see here which metric follows your raters best.',
        action: canEdit && (
          <ButtonLink variant="primary" href={`/projects/${projectId}/batches/score?dataset=${datasetId}`}>
            Score the data set
          </ButtonLink>
        ),
      }
    : { text: 'This study’s data set has been deleted, and its scores with it.' }
  return (
    <>
      <Dashboard {...{ actor, subject, searchParams, scoring }} page={address} />
      {canEdit && datasetId && (
        <div className="mt-6 flex justify-end print:hidden">
          <ButtonLink
            size="small"
            href={`/projects/${projectId}/data/upload?dataset=${datasetId}&kind=scores&study=${id}`}
          >
            Add your own scores
          </ButtonLink>
        </div>
      )}
    </>
  )
}
