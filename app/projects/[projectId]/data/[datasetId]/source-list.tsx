import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Pager } from '@/app/_ui/pager'
import type { DatasetView } from '@/lib/corpora/get-dataset'
import { listSources } from '@/lib/corpora/list-sources'
import type { Actor } from '@/lib/projects/actor'
import { Downloads } from '../../_pairs/downloads'
import { ColumnCells, References } from '../../_pairs/extras'
import { RemoveSources } from './remove-sources'

const PAGE = 20
const START = 420
const MOST = 30_000

interface SourceListProps {
  actor: Actor
  projectId: string
  dataset: DatasetView
  offset: unknown
  canEdit: boolean
}

export async function SourceList({
  actor,
  projectId,
  dataset,
  offset,
  canEdit,
}: SourceListProps): Promise<ReactElement> {
  const pageAt = (offset: unknown) =>
    orNotFound(listSources(actor, { projectId, datasetId: dataset.id, offset, limit: PAGE }))
  const asked = await pageAt(offset)
  // The sources of that page may just have been removed.
  const page = asked.items.length > 0 ? asked : await pageAt(Math.max(0, Math.ceil(asked.total / PAGE) - 1) * PAGE)
  const exported = (format: 'csv' | 'jsonl' | 'xlsx' | 'txt') =>
    downloadHref('GET /projects/{projectId}/datasets/{datasetId}/export/sources', {
      projectId,
      datasetId: dataset.id,
      format,
    })
  return (
    <Card
      id="sources"
      flush
      title="Sources"
      description="To compare a system that runs elsewhere, download these as lines, and add its output lines to this data set."
      actions={<Downloads what="the sources" formats={['csv', 'jsonl', 'txt']} href={exported} />}
    >
      <ul aria-label="Sources">
        {page.items.map(({ id, item, text, references, columns }, at) => {
          const cut = text.length > START * 1.3 ? Math.max(START - 40, text.lastIndexOf(' ', START)) : -1
          return (
            <li key={id} className="grid gap-x-6 gap-y-1 border-t px-5 py-4 md:grid-cols-[11rem_minmax(0,70ch)]">
              <div className="flex items-start justify-between gap-2">
                <p className="text-muted text-sm wrap-anywhere">{item}</p>
                {canEdit && page.total > 1 && (
                  <RemoveSources
                    projectId={projectId}
                    datasetId={dataset.id}
                    sourceId={id}
                    item={item}
                    rest={page.total - page.offset - at}
                  />
                )}
              </div>
              <div
                lang={dataset.lang}
                dir="auto"
                className="font-serif leading-relaxed wrap-anywhere whitespace-pre-line"
              >
                {cut < 0 ? (
                  text
                ) : (
                  <details className="group">
                    <summary className="list-none">
                      <span className="group-open:hidden">{text.slice(0, cut).toWellFormed()} … </span>
                      <span lang="en" className="link font-sans text-sm group-open:hidden">
                        Show all
                      </span>
                      <span lang="en" className="link hidden font-sans text-sm group-open:inline">
                        Show less
                      </span>
                    </summary>
                    {text.length > MOST ? `${text.slice(0, MOST).toWellFormed()} …` : text}
                  </details>
                )}
              </div>
              <div className="space-y-2 empty:hidden md:col-start-2">
                <ColumnCells columns={columns} names={dataset.columns.map(({ name }) => name)} />
                <References references={references} lang={dataset.lang} />
              </div>
            </li>
          )
        })}
      </ul>
      <div className="border-t empty:hidden">
        <Pager page={page} query={{ view: 'sources' }} />
      </div>
    </Card>
  )
}
