'use client'

import { useRouter, useSearchParams } from 'next/navigation'
import { type ReactElement, useEffect, useMemo, useState } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { callApi, downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Select } from '@/app/_ui/field'
import { Notice } from '@/app/_ui/notice'
import type { TableFormat } from '@/lib/reports/export-names'
import { baselineTestsTable, scoresTable } from '@/lib/reports/score-tables'
import type { DatasetTable } from '@/lib/results/dataset-table'
import { listOf } from '@/lib/stats/format'
import { Downloads } from '../../../_pairs/downloads'
import { TableChooser } from '../../../_tables/table-chooser'
import { TablePreview } from '../../../_tables/table-preview'

interface ScoresTableProps {
  projectId: string
  datasetId: string
  systems: string[]
  canEdit: boolean
  /** A batch of the data set that is running. */
  batchId?: string
}

const WATCH_MS = 2000

/** Loads the page again when the batch has ended. */
function useBatchEnd(projectId: string, batchId?: string): void {
  const router = useRouter()
  useEffect(() => {
    if (!batchId) return
    const timer = setInterval(async () => {
      const batch = await callApi('GET /projects/{projectId}/batches/{batchId}', { projectId, batchId }).catch(() => {})
      if (batch && batch.status !== 'running') router.refresh()
    }, WATCH_MS)
    return () => clearInterval(timer)
  }, [projectId, batchId, router])
}

export function ScoresTable({ projectId, datasetId, systems, canEdit, batchId }: ScoresTableProps): ReactElement {
  const asked = useSearchParams().get('baseline')
  const baseline = systems.find((system) => system === asked)
  // A batch may begin and end between two looks at the page, so every fresh `systems` asks for the table again.
  const [answer, setAnswer] = useState<{ systems: string[]; baseline?: string; data?: DatasetTable; error?: string }>()
  useEffect(() => {
    const leaving = new AbortController()
    const route = 'GET /projects/{projectId}/datasets/{datasetId}/table'
    callApi(route, { projectId, datasetId, baseline }, { signal: leaving.signal }).then(
      (data) => setAnswer({ systems, baseline, data }),
      (failure: Error) => leaving.signal.aborted || setAnswer({ systems, baseline, error: failure.message }),
    )
    return () => leaving.abort()
  }, [projectId, datasetId, baseline, systems])
  useBatchEnd(projectId, batchId)

  const { data, error } = answer ?? {}
  const loading = answer?.systems !== systems || answer.baseline !== baseline
  const table = useMemo(() => data && scoresTable(data), [data])
  const href = (name: 'scores' | 'baseline', format: TableFormat) =>
    downloadHref('GET /projects/{projectId}/datasets/{datasetId}/export/table', {
      projectId,
      datasetId,
      baseline: data?.baseline,
      file: `${name}.${format}`,
    })
  const tests = data?.baseline !== undefined && table ? baselineTestsTable(data, table) : undefined

  function choose(system: string): void {
    const address = new URL(location.href)
    if (system) address.searchParams.set('baseline', system)
    else address.searchParams.delete('baseline')
    history.replaceState(null, '', address)
  }

  return (
    <div className="space-y-6">
      {error && <Notice tone="bad">{error}</Notice>}
      {batchId && (
        <Notice tone="warn">A batch is still at work on this data set. The table follows when it has ended.</Notice>
      )}
      {!batchId && !loading && data && data.unscored.length > 0 && (
        <Notice title="The Source row is not scored yet">
          <p>It shows what the unchanged sources get on {listOf(data.unscored)}.</p>
          {canEdit && (
            <ApiButton
              route="POST /projects/{projectId}/datasets/{datasetId}/score-sources"
              input={{ projectId, datasetId }}
              size="small"
              className="mt-2"
            >
              Score the sources
            </ApiButton>
          )}
        </Notice>
      )}
      <Card flush title="Automatic evaluation">
        <div className="flex flex-wrap items-end gap-4 px-5 pb-5">
          {systems.length > 1 && (
            <Select
              label="Test against"
              className="w-full sm:w-72"
              value={baseline ?? ''}
              onChange={({ target }) => choose(target.value)}
            >
              <option value="">No baseline</option>
              {systems.map((system) => (
                <option key={system} value={system}>
                  {system}
                </option>
              ))}
            </Select>
          )}
          <p role="status" className="text-muted pb-2 text-sm">
            {loading ? 'Resampling the sources…' : data?.metrics.length === 0 && 'This data set has no scores yet.'}
          </p>
        </div>
        {table && table.columns.length > 1 && (
          <div aria-busy={loading} inert={loading} className={loading ? 'opacity-50' : undefined}>
            <TableChooser
              table={table}
              start={{ intervals: false }}
              downloads={{
                tex: href('scores', 'tex'),
                md: href('scores', 'md'),
                csv: href('scores', 'csv'),
                xlsx: href('scores', 'xlsx'),
              }}
            />
          </div>
        )}
      </Card>
      {tests && tests.rows.length > 0 && (
        <Card
          flush
          title={tests.title}
          actions={
            <Downloads
              what="the tests"
              formats={['tex', 'md', 'csv', 'xlsx']}
              href={(format) => href('baseline', format)}
            />
          }
        >
          <TablePreview table={tests} />
        </Card>
      )}
    </div>
  )
}
