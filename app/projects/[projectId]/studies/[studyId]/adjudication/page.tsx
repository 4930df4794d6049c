import { Download, Scale } from 'lucide-react'
import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { DownloadLink } from '@/app/_ui/button'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Empty } from '@/app/_ui/empty'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Table } from '@/app/_ui/table'
import { getAdjudication, type Adjudication } from '@/lib/adjudication/get-adjudication'
import type { Standing } from '@/lib/adjudication/labels'
import type { StudyKey } from '@/lib/studies/open-study'
import { openStudyPage } from '../open-study-page'
import { AdjudicateButton } from './adjudicator-forms'
import { AdjudicatorsCard } from './adjudicators-card'
import { SettledCard, type SettledQuery } from './settled-card'
import { ThresholdControl } from './threshold-control'

export const metadata = { title: 'Adjudication' }

const columns: Record<Standing, string> = {
  disputed: 'Disputed',
  adjudicated: 'Adjudicated',
  agreed: 'Agreed',
  single: 'One rater',
  waiting: 'Waiting',
}

function LabelsCard({ study, adjudication }: { study: StudyKey; adjudication: Adjudication }): ReactElement {
  const { counts, criteria } = adjudication
  const shown = (Object.keys(columns) as Standing[]).filter((standing, at) => at < 3 || counts[standing] > 0)
  const file = (label: string, table: 'gold-labels' | 'decisions', format: 'csv' | 'jsonl' | 'xlsx'): ReactElement => (
    <DownloadLink
      size="small"
      href={downloadHref('GET /projects/{projectId}/studies/{studyId}/gold-labels/file', { ...study, table, format })}
    >
      <Download aria-hidden />
      {label}
    </DownloadLink>
  )
  return (
    <Card
      flush
      title="Gold labels"
      description="One final answer for each question about each text. The file says of each whether it was adjudicated, was agreed or is still open."
      actions={
        <>
          {file('CSV', 'gold-labels', 'csv')}
          {file('JSON Lines', 'gold-labels', 'jsonl')}
          {file('xlsx', 'gold-labels', 'xlsx')}
          {counts.adjudicated > 0 && file('All revisions', 'decisions', 'csv')}
        </>
      }
    >
      <Table label="Gold labels by criterion">
        <thead>
          <tr>
            <th>Criterion</th>
            {shown.map((standing) => (
              <th key={standing} className="number">
                {columns[standing]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {criteria.map((criterion) => (
            <tr key={criterion.name}>
              <td className="font-medium">{criterion.label}</td>
              {shown.map((standing) => (
                <td key={standing} className="number">
                  {criterion.counts[standing].toLocaleString('en')}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  )
}

export default async function AdjudicationPage(props: {
  params: Promise<StudyKey>
  searchParams: Promise<SettledQuery>
}): Promise<ReactElement> {
  const page = await openStudyPage(props.params)
  const { actor, key, study, canEdit } = page
  const adjudication = await orNotFound(getAdjudication(actor, key))
  const { counts, criteria, threshold, spread, ratingsChanged } = adjudication
  if (criteria.length === 0) {
    return (
      <Empty icon={<Scale aria-hidden />} title="Nothing to adjudicate">
        {study.status === 'draft'
          ? 'Once this study has been rated, the questions on which raters disagree appear here.'
          : 'This study has only written answers, and those have no final answer.'}
      </Empty>
    )
  }
  return (
    <div className="space-y-6">
      <Card
        title={counts.disputed > 0 ? `${counted(counts.disputed, 'dispute')} to settle` : 'No open disputes'}
        description="Where raters disagree, you or an expert give the final answer and a reason, without seeing systems or raters’ names. Agreement and all other results stay those of the original answers."
        actions={
          canEdit &&
          counts.disputed + counts.adjudicated > 0 && <AdjudicateButton study={key} open={counts.disputed > 0} />
        }
      >
        <div className="space-y-4">
          <ThresholdControl study={key} {...{ threshold, spread, canEdit }} />
          {counts.waiting > 0 && (
            <Notice>
              {counted(counts.waiting, 'question is', 'questions are')} waiting for ratings, or for the answer to an
              earlier question.
              {study.status !== 'closed' && ' Closing the study takes the ratings as they are.'}
            </Notice>
          )}
          {ratingsChanged > 0 && (
            <Notice tone="warn">
              The ratings behind {counted(ratingsChanged, 'decision')} have changed since, as when a rater is excluded
              or withdraws. The decisions stand, and adjudicators find them under “Ratings changed”.
            </Notice>
          )}
        </div>
      </Card>
      <AdjudicatorsCard page={page} adjudicators={adjudication.adjudicators} />
      <LabelsCard study={key} adjudication={adjudication} />
      {canEdit && counts.adjudicated + counts.agreed > 0 && (
        <SettledCard page={page} query={await props.searchParams} />
      )}
    </div>
  )
}
