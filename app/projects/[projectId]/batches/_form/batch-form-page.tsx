import type { ReactElement } from 'react'
import { openProject } from '@/app/_session/page-access'
import { ButtonLink } from '@/app/_ui/button'
import { Empty } from '@/app/_ui/empty'
import { PageHeader } from '@/app/_ui/page-header'
import { listMethods, type Methods } from '@/lib/batches/list-methods'
import { type DatasetSummary, listDatasets } from '@/lib/corpora/list-datasets'

export interface BatchFormProps {
  projectId: string
  datasets: DatasetSummary[]
  /** The one that is chosen at first. */
  datasetId: string
  methods: Methods
}

export interface BatchRoute {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{ dataset?: string }>
}

interface BatchFormPageProps extends BatchRoute {
  title: string
  description: string
  /** What a data set must have for this kind of batch. */
  needs: 'sources' | 'outputs'
  form: (props: BatchFormProps) => ReactElement
}

/** The page around a form that starts a batch. */
export async function BatchFormPage({
  title,
  description,
  needs,
  form: Form,
  ...route
}: BatchFormPageProps): Promise<ReactElement> {
  const [{ projectId }, query] = await Promise.all([route.params, route.searchParams])
  const { actor } = await openProject(projectId, 'researcher')
  const datasets = (await listDatasets(actor, { projectId, limit: 1000 })).items.filter((dataset) => dataset[needs] > 0)
  const first = datasets.find(({ id }) => id === query.dataset) ?? datasets.at(0)
  return (
    <>
      <PageHeader
        back={{ href: `/projects/${projectId}/batches`, label: 'Batches' }}
        title={title}
        description={description}
      />
      {first ? (
        <Form projectId={projectId} datasets={datasets} datasetId={first.id} methods={await listMethods()} />
      ) : (
        <Empty
          title={`No ${needs} yet`}
          actions={
            <ButtonLink href={`/projects/${projectId}/data/upload`} variant="primary">
              Upload a file
            </ButtonLink>
          }
        >
          This batch needs a data set that has {needs}.
        </Empty>
      )}
    </>
  )
}
