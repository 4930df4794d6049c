import { Files } from 'lucide-react'
import type { ReactElement } from 'react'
import { openProject } from '@/app/_session/page-access'
import { ButtonLink } from '@/app/_ui/button'
import { Empty } from '@/app/_ui/empty'
import { PageHeader } from '@/app/_ui/page-header'
import { findDataset } from '@/lib/corpora/find-dataset'
import { listDatasets } from '@/lib/corpora/list-datasets'
import { readColumnFilters } from '@/lib/corpora/pair-filter'
import { protocols } from '@/lib/studies/protocols/list'
import { NewStudyForm } from './new-study-form'

export const metadata = { title: 'New study' }

const end = (text: string | undefined): number | null => (text && Number.isFinite(Number(text)) ? Number(text) : null)

export default async function NewStudyPage(props: {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{
    dataset?: string
    filter?: string | string[]
    system?: string | string[]
    column?: string | string[]
    dropped?: string | string[]
  }>
}): Promise<ReactElement> {
  const { projectId } = await props.params
  const { dataset, filter = [], system = [], column = [], dropped = [] } = await props.searchParams
  const { actor } = await openProject(projectId, 'researcher')
  const datasets = (await listDatasets(actor, { projectId, limit: 1000 })).items.filter(({ outputs }) => outputs > 0)
  const filters = [filter]
    .flat()
    .map((text) => text.split(':'))
    .map(([metric, min, max]) => ({ metric, min: end(min), max: end(max) }))
  const chosen = datasets.find(({ id }) => id === dataset) ?? datasets[0]
  const names = chosen ? (await findDataset({ projectId, datasetId: chosen.id })).columnNames : []
  const where = readColumnFilters(
    [column].flat().filter((text) => names.some((name) => text.startsWith(`${name}=`))),
    names,
  )
  return (
    <div className="max-w-3xl">
      <PageHeader
        title="New study"
        back={{ href: `/projects/${projectId}/studies`, label: 'Studies' }}
        description="This makes a draft. You can change all of it, and try it as a rater, before you launch."
      />
      {datasets.length === 0 ? (
        <Empty
          icon={<Files aria-hidden />}
          title="A study needs paraphrases"
          actions={
            <ButtonLink variant="primary" href={`/projects/${projectId}/data`}>
              Go to the data
            </ButtonLink>
          }
        >
          Upload your systems’ outputs, or generate or mine some from your texts.
        </Empty>
      ) : (
        <NewStudyForm
          {...{ projectId, datasets }}
          carried={{
            filters,
            systems: [system].flat(),
            where: where.length > 0 ? where : undefined,
            dropped: [dropped].flat(),
          }}
          chosen={chosen}
          protocols={Object.entries(protocols).map(([name, { label, description }]) => ({ name, label, description }))}
        />
      )}
    </div>
  )
}
