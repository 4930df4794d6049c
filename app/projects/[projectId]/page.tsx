import { Check } from 'lucide-react'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { listStudies } from '@/lib/studies/list-studies'
import { openProject } from '../../_session/page-access'
import { PageHeader } from '../../_ui/page-header'
import { StudyList } from './studies/study-list'

export const metadata = { title: 'Project' }

export default async function ProjectPage(props: { params: Promise<{ projectId: string }> }): Promise<ReactElement> {
  const { projectId } = await props.params
  const { actor, project, canEdit } = await openProject(projectId)
  const studies = await listStudies(actor, { projectId, limit: 5 })
  const { datasets, batches } = project.counts
  const rated = studies.items.find(({ filledSeats }) => filledSeats > 0)
  const steps = [
    {
      title: 'Bring texts',
      text: 'Upload sources, articles, or your systems’ outputs.',
      to: datasets === 0 && canEdit ? 'data/upload' : 'data',
      done: datasets > 0,
    },
    {
      title: 'Paraphrase and score',
      text: 'Generate or mine pairs, and give them automatic scores.',
      to: 'batches',
      done: batches > 0,
    },
    {
      title: 'Have people rate',
      text: 'Design a blind study and send each rater a link.',
      to: 'studies',
      done: rated !== undefined,
    },
    {
      title: 'Read the results',
      text: 'Means, agreement, and how well the metrics track people.',
      to: rated ? `studies/${rated.id}/results` : 'studies',
      done: false,
    },
  ]
  const next = steps.findIndex(({ done }) => !done)
  return (
    <>
      <PageHeader title={project.name} description={project.description} />
      <ol className="mb-8 grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        {steps.map(({ title, text, to, done }, index) => (
          <li key={title}>
            <Link
              href={`/projects/${projectId}/${to}`}
              className={`bg-surface hover:border-accent flex h-full gap-3 rounded-xl border p-4 shadow-xs ${index === next ? 'border-accent' : ''}`}
            >
              <span
                className={`grid size-7 shrink-0 place-items-center rounded-full text-sm font-semibold ${index === next ? 'bg-accent text-on-accent' : 'bg-accent-soft text-accent'}`}
              >
                {done ? <Check className="size-4" role="img" aria-label="Done" /> : index + 1}
              </span>
              <span>
                <span className="block font-semibold">{title}</span>
                <span className="text-muted mt-0.5 block text-sm">{text}</span>
              </span>
            </Link>
          </li>
        ))}
      </ol>
      {studies.total > 0 && <StudyList title="Latest studies" projectId={projectId} studies={studies.items} />}
    </>
  )
}
