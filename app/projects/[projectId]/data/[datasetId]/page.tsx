import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { ApiButton } from '@/app/_ui/api-button'
import { AutoRefresh } from '@/app/_ui/auto-refresh'
import { ButtonLink } from '@/app/_ui/button'
import { Empty } from '@/app/_ui/empty'
import { counted } from '@/app/_ui/format'
import { PageHeader } from '@/app/_ui/page-header'
import { Tabs } from '@/app/_ui/tabs'
import { listBatches } from '@/lib/batches/get-batch'
import { getDataset } from '@/lib/corpora/get-dataset'
import { getImportOutcome } from '@/lib/corpora/import-outcome'
import { BatchList } from '../../_batches/batch-list'
import { queryString, readPairQuery, type SearchParams } from '../../_pairs/pair-query'
import { languageName } from '../languages'
import { LastImport } from '../upload/last-import'
import { OwnScores } from './own-scores'
import { PairBrowser } from './pair-browser'
import { ScoreVariants } from './score-variants'
import { SourceList } from './source-list'
import { SystemsTable } from './systems-table'

export const metadata: Metadata = { title: 'Data set' }

export default async function DatasetPage(props: {
  params: Promise<{ projectId: string; datasetId: string }>
  searchParams: Promise<SearchParams>
}): Promise<ReactElement> {
  const [{ projectId, datasetId }, params] = await Promise.all([props.params, props.searchParams])
  const { actor, canEdit } = await openProject(projectId)
  // Asked first: a batch that ends in between must not leave the page with half its scores and no refresh.
  const { items: running } = await orNotFound(listBatches(actor, { projectId, datasetId, status: 'running' }))
  const [latest] = (await listBatches(actor, { projectId, datasetId, limit: 1 })).items
  const batches =
    latest && latest.status !== 'running' && !latest.complete
      ? [latest, ...running.filter(({ id }) => id !== latest.id)]
      : running
  const dataset = await orNotFound(getDataset(actor, { projectId, datasetId }))
  const project = `/projects/${projectId}`
  const here = `${project}/data/${datasetId}`
  const hasSystems = dataset.systems.length > 0
  const showsSources = !hasSystems || params.view === 'sources'
  const to = (path: string) => `${project}/${path}?dataset=${datasetId}`
  const referenced = dataset.references.sources
  const facts = [
    counted(dataset.sources, 'source'),
    hasSystems && counted(dataset.systems.length, 'system'),
    referenced > 0 && `references for ${referenced < dataset.sources ? counted(referenced, 'source') : 'all sources'}`,
    languageName(dataset.lang),
    dataset.origin,
  ]

  return (
    <>
      <PageHeader
        back={{ href: `${project}/data`, label: 'Data' }}
        title={dataset.name}
        description={facts.filter(Boolean).join(' · ')}
        actions={
          canEdit &&
          dataset.sources > 0 && (
            <>
              {dataset.mined ? (
                <ButtonLink
                  href={`${project}/mining/${datasetId}${queryString({ range: readPairQuery(params).range })}`}
                >
                  Filter the pairs
                </ButtonLink>
              ) : (
                <ButtonLink href={to('data/upload')}>Add a file</ButtonLink>
              )}
              {hasSystems ? (
                <ButtonLink href={to('batches/score')}>Score</ButtonLink>
              ) : (
                <ButtonLink href={to('mining/new')}>Mine pairs</ButtonLink>
              )}
              <ButtonLink href={to('batches/generate')} variant={hasSystems ? 'secondary' : 'primary'}>
                Generate
              </ButtonLink>
              {hasSystems && (
                <ButtonLink href={to('studies/new')} variant="primary">
                  Create a study
                </ButtonLink>
              )}
            </>
          )
        }
      />
      <LastImport projectId={projectId} datasetId={datasetId} outcome={await getImportOutcome(actor, { projectId })} />
      <div className="space-y-6">
        {running.length > 0 && <AutoRefresh seconds={dataset.sources > 5000 ? 15 : 3} />}
        {batches.length > 0 && <BatchList projectId={projectId} batches={batches} canEdit={canEdit} />}
        {hasSystems && (
          <>
            <SystemsTable projectId={projectId} dataset={dataset} canEdit={canEdit} />
            <ScoreVariants projectId={projectId} dataset={dataset} canEdit={canEdit} />
            {canEdit && <OwnScores projectId={projectId} dataset={dataset} />}
            <Tabs
              label="Texts"
              className="border-b"
              current={showsSources ? `${here}?view=sources` : here}
              tabs={[
                { href: here, label: 'Pairs' },
                { href: `${here}?view=sources`, label: 'Sources' },
              ]}
            />
          </>
        )}
        {dataset.sources === 0 ? (
          <Empty
            title="Nothing here yet"
            actions={<ButtonLink href={`${project}/batches`}>See the batches</ButtonLink>}
          >
            A batch fills this data set. If it has ended, its page says what it found.
          </Empty>
        ) : showsSources ? (
          <SourceList actor={actor} projectId={projectId} dataset={dataset} offset={params.offset} canEdit={canEdit} />
        ) : (
          <PairBrowser actor={actor} projectId={projectId} dataset={dataset} params={params} canEdit={canEdit} />
        )}
        {canEdit && (
          <div className="flex justify-end gap-2">
            <ApiButton
              route="PATCH /projects/{projectId}/datasets/{datasetId}"
              input={{ projectId, datasetId }}
              size="small"
              confirm={{
                title: 'Rename this data set',
                text: `It is called “${dataset.name}” now.`,
                button: 'Rename',
                field: { name: 'name', label: 'New name' },
              }}
            >
              Rename
            </ApiButton>
            <ApiButton
              route="DELETE /projects/{projectId}/datasets/{datasetId}"
              input={{ projectId, datasetId }}
              then={`${project}/data`}
              size="small"
              variant="danger"
              confirm={{
                title: `Delete ${dataset.name}?`,
                text: 'Its texts, outputs and batches are removed. Closed studies keep their texts and ratings, but lose their automatic scores.',
                button: 'Delete data set',
              }}
            >
              Delete
            </ApiButton>
          </div>
        )}
      </div>
    </>
  )
}
