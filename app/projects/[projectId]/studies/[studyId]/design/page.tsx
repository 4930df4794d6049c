import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { dateTime } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { datasetColumns } from '@/lib/corpora/dataset-columns'
import { datasetExtras } from '@/lib/corpora/dataset-extras'
import { datasetMetrics } from '@/lib/corpora/dataset-metrics'
import { listDatasets } from '@/lib/corpora/list-datasets'
import { relatedStudies } from '@/lib/studies/related-studies'
import { openStudyPage, type StudyPageProps } from '../open-study-page'
import { Designer } from './designer'

export const metadata = { title: 'Design' }

/** For a column with no more values than this, the form offers words in place of each. */
const FEW_VALUES = 12

export default async function DesignPage(props: StudyPageProps): Promise<ReactElement> {
  const { actor, key, study, path, canEdit } = await openStudyPage(props.params)
  const { items } = await listDatasets(actor, { projectId: key.projectId, limit: 1000 })
  const datasets = await Promise.all(
    items
      .filter(({ id, outputs }) => outputs > 0 || id === study.datasetId)
      .map(async ({ id, name, systems }) => {
        const metrics = (await datasetMetrics(id)).map((metric) => [metric.name, metric.label])
        // Counting a column's values reads the whole data set, so it is done only for the one in use.
        const columns = id === study.datasetId ? await datasetColumns(id) : []
        const fewValues = columns
          .filter(({ distinct }) => distinct <= FEW_VALUES)
          .flatMap(({ name: column, values }) => values.map(({ value }) => ({ column, value })))
        const extras = { ...(await datasetExtras(id)), fewValues }
        return { id, name, systems, metrics: Object.fromEntries(metrics), columns, extras }
      }),
  )
  const { launched } = await relatedStudies(actor, key)
  const note = study.launchedAt && (
    <p className="text-muted flex-1 basis-80 text-sm">
      Fixed since {dateTime(study.launchedAt)}, with the fingerprint{' '}
      <code title={study.fingerprint ?? ''}>{study.fingerprint?.slice(0, 12)}</code>. To change it, make a copy.
    </p>
  )
  const actions = canEdit && study.status === 'draft' && (
    <ApiButton
      size="small"
      variant="danger"
      route="DELETE /projects/{projectId}/studies/{studyId}"
      input={key}
      then={`/projects/${key.projectId}/studies`}
      confirm={{
        title: 'Delete this draft?',
        text: 'Its design and its raters’ links will be gone.',
        button: 'Delete it',
      }}
    >
      Delete the draft
    </ApiButton>
  )
  return (
    <>
      {!canEdit && (
        <Notice className="mb-6">
          Viewers do not get the completion code or the address to return to, here or in the file.
        </Notice>
      )}
      <Designer key={study.id} userId={actor.id} {...{ study, path, datasets, launched, canEdit, note, actions }} />
    </>
  )
}
