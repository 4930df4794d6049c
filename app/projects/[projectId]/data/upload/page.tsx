import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { openProject } from '@/app/_session/page-access'
import { PageHeader } from '@/app/_ui/page-header'
import { getImportOutcome } from '@/lib/corpora/import-outcome'
import { listDatasets } from '@/lib/corpora/list-datasets'
import { UploadForm } from './upload-form'

export const metadata: Metadata = { title: 'Upload' }

export default async function UploadPage(props: {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{ dataset?: string; kind?: string; study?: string }>
}): Promise<ReactElement> {
  const [{ projectId }, query] = await Promise.all([props.params, props.searchParams])
  const { actor } = await openProject(projectId, 'researcher')
  const { items } = await listDatasets(actor, { projectId, limit: 1000 })
  const target = items.find(({ id }) => id === query.dataset)
  const data = `/projects/${projectId}/data`
  const forScores = query.kind === 'scores'
  const results = query.study && `/projects/${projectId}/studies/${encodeURIComponent(query.study)}/results`
  return (
    <>
      <PageHeader
        back={
          results
            ? { href: results, label: 'Results' }
            : target
              ? { href: `${data}/${target.id}`, label: target.name }
              : { href: data, label: 'Data' }
        }
        title={forScores ? 'Add your own scores' : target ? 'Add a file' : 'Upload a file'}
        description={
          forScores
            ? 'Upload a table with the columns item and system, and a column for each score. You see a preview first.'
            : `${target ? 'It may hold outputs, sources, references or your own scores. ' : ''}You see a preview first. A file is imported whole or not at all, and importing it twice adds nothing.`
        }
      />
      <UploadForm
        projectId={projectId}
        datasets={items.map(({ id, name, sources }) => ({ id, name, sources }))}
        target={target?.id}
        forScores={forScores}
        results={results}
        outcome={await getImportOutcome(actor, { projectId })}
      />
    </>
  )
}
