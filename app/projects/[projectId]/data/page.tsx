import { FileText, GitCompareArrows, Upload } from 'lucide-react'
import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { ButtonLink } from '@/app/_ui/button'
import { Empty } from '@/app/_ui/empty'
import { counted } from '@/app/_ui/format'
import { PageHeader } from '@/app/_ui/page-header'
import { Pager } from '@/app/_ui/pager'
import { systemColors, SystemName } from '@/app/_ui/system-color'
import { getImportOutcome } from '@/lib/corpora/import-outcome'
import { type DatasetSummary, listDatasets } from '@/lib/corpora/list-datasets'
import { languageName } from './languages'
import { LastImport } from './upload/last-import'

export const metadata: Metadata = { title: 'Data' }

export default async function DataPage(props: {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{ offset?: string }>
}): Promise<ReactElement> {
  const { projectId } = await props.params
  const { actor, canEdit } = await openProject(projectId)
  const page = await orNotFound(listDatasets(actor, { projectId, offset: (await props.searchParams).offset }))
  const here = `/projects/${projectId}/data`
  const upload = canEdit && (
    <ButtonLink href={`${here}/upload`} variant="primary">
      <Upload aria-hidden />
      Upload a file
    </ButtonLink>
  )
  return (
    <>
      <PageHeader
        title="Data"
        description="A data set holds source texts in one language, and the outputs of any number of systems."
        actions={page.total > 0 && upload}
      />
      <LastImport projectId={projectId} outcome={await getImportOutcome(actor, { projectId })} />
      {page.total === 0 ? (
        <Empty icon={<FileText aria-hidden />} title="No data yet" actions={upload}>
          Upload sources with your systems’ outputs to have them scored and rated. Or upload texts alone, and generate
          or mine paraphrases here.
        </Empty>
      ) : (
        <ul className="grid gap-4 md:grid-cols-2">
          {page.items.map((dataset) => (
            <DatasetCard key={dataset.id} dataset={dataset} href={`${here}/${dataset.id}`} />
          ))}
        </ul>
      )}
      <Pager page={page} />
    </>
  )
}

const NAMED_SYSTEMS = 6

function DatasetCard({ dataset, href }: { dataset: DatasetSummary; href: string }): ReactElement {
  const { name, sources, outputs, systems, lang, origin } = dataset
  const colors = systemColors(systems)
  const Icon = outputs > 0 ? GitCompareArrows : FileText
  const facts = [counted(sources, 'source'), outputs > 0 && counted(outputs, 'output'), languageName(lang)]
  return (
    <li className="bg-surface hover:border-accent relative flex min-w-0 gap-4 rounded-xl border p-5 shadow-xs">
      <span className="bg-accent-soft text-accent self-start rounded-lg p-2">
        <Icon className="size-5" aria-hidden />
      </span>
      <div className="min-w-0 text-sm">
        <h2 className="text-base font-semibold wrap-break-word">
          <Link href={href} className="after:absolute after:inset-0">
            {name}
          </Link>
        </h2>
        <p className="text-muted">{facts.filter(Boolean).join(' · ')}</p>
        <p className="mt-3 flex flex-wrap gap-x-4 gap-y-1 wrap-anywhere">
          {systems.slice(0, NAMED_SYSTEMS).map((system) => (
            <SystemName key={system} name={system} color={colors.get(system)} />
          ))}
          {systems.length > NAMED_SYSTEMS && (
            <span className="text-muted">and {systems.length - NAMED_SYSTEMS} more</span>
          )}
          {systems.length === 0 && <span className="text-muted">{origin ?? 'Texts to generate from or to mine'}</span>}
        </p>
      </div>
    </li>
  )
}
