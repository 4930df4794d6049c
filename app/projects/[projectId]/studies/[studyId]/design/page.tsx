import { Copy, Download } from 'lucide-react'
import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { DownloadLink } from '@/app/_ui/button'
import { downloadHref } from '@/app/_ui/call-api'
import { dateTime } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { datasetMetrics } from '@/lib/corpora/dataset-metrics'
import { listDatasets } from '@/lib/corpora/list-datasets'
import { openStudyPage, type StudyPageProps } from '../open-study-page'
import { Designer } from './designer'

export const metadata = { title: 'Design' }

export default async function DesignPage(props: StudyPageProps): Promise<ReactElement> {
  const { actor, key, study, path, canEdit } = await openStudyPage(props.params)
  const { items } = await listDatasets(actor, { projectId: key.projectId, limit: 1000 })
  const datasets = await Promise.all(
    items
      .filter(({ id, outputs }) => outputs > 0 || id === study.datasetId)
      .map(async ({ id, name, systems }) => {
        const metrics = (await datasetMetrics(id)).map((metric) => [metric.name, metric.label])
        return { id, name, systems, metrics: Object.fromEntries(metrics) }
      }),
  )
  const studies = `/projects/${key.projectId}/studies`
  return (
    <>
      <div className="mb-6 flex flex-wrap items-center justify-end gap-2">
        {study.launchedAt && (
          <p className="text-muted flex-1 basis-80 text-sm">
            Fixed since {dateTime(study.launchedAt)}, with the fingerprint{' '}
            <code title={study.fingerprint ?? ''}>{study.fingerprint?.slice(0, 12)}</code>. To change it, make a copy.
          </p>
        )}
        <DownloadLink size="small" href={downloadHref('GET /projects/{projectId}/studies/{studyId}/file', key)}>
          <Download aria-hidden />
          Save as a file
        </DownloadLink>
        {canEdit && (
          <ApiButton
            size="small"
            route="POST /projects/{projectId}/studies/{studyId}/copies"
            input={key}
            then={`${studies}/{id}/design`}
          >
            <Copy aria-hidden />
            Make a copy
          </ApiButton>
        )}
        {canEdit && study.status === 'draft' && (
          <ApiButton
            size="small"
            variant="danger"
            route="DELETE /projects/{projectId}/studies/{studyId}"
            input={key}
            then={studies}
            confirm={{
              title: 'Delete this draft?',
              text: 'Its design and its raters’ links will be gone.',
              button: 'Delete it',
            }}
          >
            Delete the draft
          </ApiButton>
        )}
      </div>
      {!canEdit && (
        <div className="mb-6">
          <Notice>Viewers do not get the completion code or the address to return to, here or in the file.</Notice>
        </div>
      )}
      <Designer
        key={study.id}
        study={study}
        path={path}
        datasets={datasets}
        fixed={!canEdit || study.status !== 'draft'}
      />
    </>
  )
}
