import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { ApiButton } from '@/app/_ui/api-button'
import { AutoRefresh } from '@/app/_ui/auto-refresh'
import { ButtonLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { dateTime } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { PageHeader } from '@/app/_ui/page-header'
import { Progress } from '@/app/_ui/progress'
import { systemColors } from '@/app/_ui/system-color'
import { getBatch } from '@/lib/batches/get-batch'
import { datasetMetrics } from '@/lib/corpora/dataset-metrics'
import { latestPairs } from '@/lib/corpora/latest-pairs'
import { BatchStatus, batchSummary, shortfalls, stageInWords, stagePercent } from '../../_batches/batch-status'
import { PartList } from '../../_batches/part-list'
import { RetryButton } from '../../_batches/retry-button'
import { PairRow } from '../../_pairs/pair-row'

export const metadata: Metadata = { title: 'Batch' }

const headings: Record<string, string> = { cut: 'Documents', generate: 'Systems', score: 'Scores' }

export default async function BatchPage(props: {
  params: Promise<{ projectId: string; batchId: string }>
}): Promise<ReactElement> {
  const { projectId, batchId } = await props.params
  const { actor, canEdit } = await openProject(projectId)
  const batch = await orNotFound(getBatch(actor, { projectId, batchId }))
  const latest = await orNotFound(latestPairs(actor, { projectId, datasetId: batch.datasetId }))
  const project = `/projects/${projectId}`
  const dataset = `${project}/data/${batch.datasetId}`
  const running = batch.status === 'running'
  const lacking = shortfalls(batch)
  const shownMetrics = running ? [] : await datasetMetrics(batch.datasetId)
  const passedOver = shownMetrics.filter(({ label, signature }) =>
    batch.parts.some((part) => part.task === 'score' && part.label === label && part.signature !== signature),
  )
  const hasPairs = latest.pairs.length > 0
  const colors = systemColors(latest.systems)
  const section = (heading: string) => {
    const parts = batch.parts.filter(({ task }) => (headings[task] ?? 'Mining') === heading)
    return (
      parts.length > 0 && (
        <Card key={heading} flush title={heading}>
          <PartList parts={parts} />
        </Card>
      )
    )
  }
  const next =
    batch.kind === 'mine'
      ? {
          href: `${project}/mining/${batch.datasetId}`,
          label: 'Filter the pairs',
          offered: hasPairs || batch.status === 'done',
        }
      : { href: `${project}/studies/new?dataset=${batch.datasetId}`, label: 'Create a study', offered: hasPairs }

  return (
    <>
      <PageHeader
        back={{ href: `${project}/batches`, label: 'Batches' }}
        title={batch.title}
        status={<BatchStatus batch={batch} />}
        description={
          <>
            <Link href={dataset} className="link">
              {batch.datasetName}
            </Link>{' '}
            · {dateTime(batch.createdAt)}
            {!running && ` · ${batchSummary(batch)}`}
          </>
        }
        actions={
          <>
            {canEdit && running && (
              <ApiButton route="POST /projects/{projectId}/batches/{batchId}/cancel" input={{ projectId, batchId }}>
                Cancel
              </ApiButton>
            )}
            {canEdit && <RetryButton projectId={projectId} batch={batch} />}
            {hasPairs && <ButtonLink href={dataset}>See scores and pairs</ButtonLink>}
            {canEdit && next.offered && !running && (
              <ButtonLink href={next.href} variant="primary">
                {next.label}
              </ButtonLink>
            )}
          </>
        }
      />
      <div className="space-y-6">
        {running && <AutoRefresh seconds={2} />}
        {batch.unattended && (
          <Notice tone="warn" title="No worker is taking this batch">
            It goes on by itself once one is running. <code>parapanel serve</code> starts one, and{' '}
            <code>parapanel worker</code> adds more.
          </Notice>
        )}
        {!running && lacking.length > 0 && (
          <Notice tone={batch.status === 'failed' ? 'bad' : 'warn'} title="Some results are missing">
            <ul>
              {lacking.map(({ id, what }) => (
                <li key={id}>{what}</li>
              ))}
            </ul>
            The reasons are given below. What was finished is kept, and a retry does only the rest.
          </Notice>
        )}
        {passedOver.length > 0 && (
          <Notice title={`The data set shows other scores for ${passedOver.map(({ label }) => label).join(', ')}`}>
            They were computed with other options.{' '}
            <Link href={`${dataset}#variants`} className="link">
              See which are shown
            </Link>
          </Notice>
        )}
        {running && (
          <Card>
            <div className="mb-2 flex justify-between gap-4 text-sm">
              <p className="wrap-anywhere">
                <span className="font-medium">{stageInWords(batch)}</span> · {batchSummary(batch)}
              </p>
              <p className="text-muted tabular-nums">{stagePercent(batch)}%</p>
            </div>
            <Progress label={stageInWords(batch)} value={stagePercent(batch)} max={100} />
          </Card>
        )}
        {['Documents', 'Systems', 'Mining'].map(section)}
        {hasPairs && batch.kind !== 'score' && (
          <Card flush title="Latest outputs in this data set">
            <ul>
              {latest.pairs.map((pair) => (
                <PairRow key={pair.id} pair={pair} lang={latest.lang} color={colors.get(pair.system)} metrics={[]} />
              ))}
            </ul>
          </Card>
        )}
        {section('Scores')}
      </div>
    </>
  )
}
