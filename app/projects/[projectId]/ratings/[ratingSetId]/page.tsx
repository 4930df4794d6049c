import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { ApiButton } from '@/app/_ui/api-button'
import { PageHeader } from '@/app/_ui/page-header'
import { describeBundleOptions } from '@/lib/ratings/analysis-options'
import { findRatingSet } from '@/lib/ratings/imported/find-rating-set'
import { Dashboard } from '../../_results/dashboard'
import type { SearchParams } from '../../_results/view'
import { AddScores } from './add-scores'
import { RemoveScores } from './remove-scores'

export const metadata: Metadata = { title: 'Results' }

export default async function RatingSetPage(props: {
  params: Promise<{ projectId: string; ratingSetId: string }>
  searchParams: Promise<SearchParams>
}): Promise<ReactElement> {
  const [subject, searchParams] = await Promise.all([props.params, props.searchParams])
  const { actor, canEdit } = await openProject(subject.projectId)
  const { id, name, raterNames, summary } = await orNotFound(findRatingSet(actor, subject))
  const ratings = `/projects/${subject.projectId}/ratings`
  const page = `${ratings}/${id}`
  const confirm = {
    title: `Delete ${name}?`,
    text: 'The imported ratings and their scores are deleted for good. Your own file is not touched.',
    button: 'Delete',
  }
  return (
    <>
      <PageHeader
        back={{ href: ratings, label: 'Imported ratings' }}
        title={name}
        description={describeBundleOptions(summary.options)}
        actions={
          canEdit && (
            <>
              <AddScores {...subject} />
              {summary.metrics.length > 0 && <RemoveScores {...subject} />}
              <ApiButton
                variant="danger"
                route="DELETE /projects/{projectId}/ratings/{ratingSetId}"
                input={subject}
                then={ratings}
                confirm={confirm}
              >
                Delete
              </ApiButton>
            </>
          )
        }
      />
      {summary.reading && (
        <details className="text-muted mb-5 text-sm">
          <summary>{summary.reading[1]} How the file was read</summary>
          <p className="mt-2 max-w-prose wrap-break-word">{summary.reading.toSpliced(1, 1).join(' ')}</p>
        </details>
      )}
      <Dashboard
        {...{ actor, subject, page, searchParams, raterNames }}

        scoring={{
          text: 'Add a file of scores, or import the ratings with their source and output columns. You will then see which metric follows your raters best.',
        }}
      />
    </>
  )
}
