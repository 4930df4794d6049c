import Link from 'next/link'
import type { ReactElement } from 'react'
import { ButtonLink } from '@/app/_ui/button'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Pager } from '@/app/_ui/pager'
import { systemColors } from '@/app/_ui/system-color'
import { ParaPanelError } from '@/core/error'
import type { DatasetView } from '@/lib/corpora/get-dataset'
import { listPairs } from '@/lib/corpora/list-pairs'
import type { Actor } from '@/lib/projects/actor'
import { Downloads } from '../../_pairs/downloads'
import { PairFilters } from '../../_pairs/pair-filters'
import { queryString, readPairQuery, type SearchParams } from '../../_pairs/pair-query'
import { PairRow } from '../../_pairs/pair-row'

interface PairBrowserProps {
  actor: Actor
  projectId: string
  dataset: DatasetView
  params: SearchParams
  canEdit: boolean
}

export async function PairBrowser({
  actor,
  projectId,
  dataset,
  params,
  canEdit,
}: PairBrowserProps): Promise<ReactElement> {
  const query = readPairQuery(params)
  const here = `/projects/${projectId}/data/${dataset.id}`
  const page = await listPairs(actor, {
    projectId,
    datasetId: dataset.id,
    ...query,
    offset: params.offset,
    limit: 20,
  }).catch((error) => (error instanceof ParaPanelError ? error : Promise.reject(error)))
  const showAll = (
    <Link href={here} scroll={false} className="link">
      Show all pairs
    </Link>
  )
  if (page instanceof ParaPanelError) {
    return (
      <Notice tone="bad" title="This address holds a filter that does not work">
        {page.message} {showAll}
      </Notice>
    )
  }

  const systems = dataset.systems.map(({ name }) => name)
  const colors = systemColors(systems)
  const all = dataset.systems.reduce((sum, { outputs }) => sum + outputs, 0)
  const stressed = [query.sort?.replace(/^-/, '') ?? '', ...query.range.map((range) => range.split(':')[0])]
  const exported = (format: 'csv' | 'jsonl' | 'xlsx') =>
    downloadHref('GET /projects/{projectId}/datasets/{datasetId}/export/pairs', {
      ...query,
      projectId,
      datasetId: dataset.id,
      format,
    })
  const filters = [
    ...query.range.map((range) => ['filter', range.replace('..', ':')]),
    ...query.system.map((name) => ['system', name]),
    ...query.column.map((filter) => ['column', filter]),
    // A design cannot hold these, which the form then says.
    ...(['search', 'flag', 'item'] as const).filter((name) => query[name]).map((name) => ['dropped', name]),
  ]
  const study = `/projects/${projectId}/studies/new?${new URLSearchParams([['dataset', dataset.id], ...filters])}`
  return (
    <Card
      id="pairs"
      flush
      title="Pairs"
      description={
        page.total < all
          ? `${page.total.toLocaleString('en')} of ${counted(all, 'pair')} match.`
          : `${counted(all, 'pair')}. Words that differ are marked.`
      }
      actions={
        page.total > 0 && (
          <>
            <Downloads what="these pairs" formats={['csv', 'xlsx', 'jsonl']} href={exported} />
            {canEdit && query.range.length + query.system.length + query.column.length > 0 && (
              <ButtonLink size="small" href={study}>
                {query.range.length > 0
                  ? 'Study this score range'
                  : query.column.length > 0
                    ? 'Study these pairs'
                    : query.system.length > 1
                      ? 'Study these systems'
                      : 'Study this system'}
              </ButtonLink>
            )}
          </>
        )
      }
    >
      <PairFilters query={query} systems={systems} metrics={dataset.metrics} columns={dataset.columns} />
      {page.items.length === 0 && (
        <p className="text-muted border-t px-5 py-10 text-center text-sm">
          {all === 0 ? 'Outputs appear here as they are finished.' : <>No pair matches. {showAll}</>}
        </p>
      )}
      <ul aria-label="Pairs">
        {page.items.map((pair) => (
          <PairRow
            key={pair.id}
            pair={pair}
            lang={dataset.lang}
            color={colors.get(pair.system)}
            metrics={dataset.metrics}
            stressed={stressed}
            columnNames={dataset.columns.map(({ name }) => name)}
            itemHref={`${here}${queryString({ item: pair.item })}#pairs`}
          />
        ))}
      </ul>
      <div className="border-t empty:hidden">
        <Pager page={page} query={Object.fromEntries(Object.entries(query).filter(([, value]) => value))} />
      </div>
    </Card>
  )
}
