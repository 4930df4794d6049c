import type { ReactElement } from 'react'
import { Planning } from '../../_results/planning'
import { FurtherCard } from './further-card'
import { LaunchPanel } from './launch-panel'
import { openStudyPage, type StudyPageProps } from './open-study-page'
import { ProgressPanel } from './progress-panel'

export const metadata = { title: 'Study' }

export default async function StudyPage(props: StudyPageProps): Promise<ReactElement> {
  const page = await openStudyPage(props.params)
  const { status, design, datasetId, version } = page.study
  const plans = status === 'draft' ? datasetId !== null : status !== 'closed'
  return (
    <div className="space-y-6">
      {status === 'draft' ? <LaunchPanel page={page} /> : <ProgressPanel page={page} />}
      {plans && (
        <Planning
          key={JSON.stringify([status, design, page.study.extensions.length])}
          {...page.key}
          draft={status === 'draft' && page.canEdit ? { design, version } : undefined}
        />
      )}
      {status !== 'draft' && <FurtherCard page={page} />}
    </div>
  )
}
