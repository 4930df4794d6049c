import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Pager } from '@/app/_ui/pager'
import type { DatasetView } from '@/lib/corpora/get-dataset'
import { listSources } from '@/lib/corpora/list-sources'
import type { Actor } from '@/lib/projects/actor'
import { Downloads } from '../../_pairs/downloads'

const START = 420
const MOST = 30_000

interface SourceListProps {
  actor: Actor
  projectId: string
  dataset: DatasetView
  offset: unknown
}

export async function SourceList({ actor, projectId, dataset, offset }: SourceListProps): Promise<ReactElement> {
  const page = await orNotFound(listSources(actor, { projectId, datasetId: dataset.id, offset, limit: 20 }))
  const exported = (format: 'csv' | 'jsonl' | 'xlsx' | 'txt') =>
    downloadHref('GET /projects/{projectId}/datasets/{datasetId}/export/sources', {
      projectId,
      datasetId: dataset.id,
      format,
    })
  return (
    <Card
      flush
      title="Sources"
      description="To compare a system that runs elsewhere, download these as lines, and add its output lines to this data set."
      actions={<Downloads what="the sources" formats={['csv', 'jsonl', 'txt']} href={exported} />}
    >
      <ul aria-label="Sources">
        {page.items.map(({ id, item, text }) => {
          const cut = text.length > START * 1.3 ? Math.max(START - 40, text.lastIndexOf(' ', START)) : -1
          return (
            <li key={id} className="grid gap-x-6 gap-y-1 border-t px-5 py-4 md:grid-cols-[11rem_minmax(0,70ch)]">
              <p className="text-muted text-sm wrap-anywhere">{item}</p>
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
