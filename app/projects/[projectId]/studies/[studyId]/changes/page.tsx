import Link from 'next/link'
import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { Empty } from '@/app/_ui/empty'
import { Notice } from '@/app/_ui/notice'
import { compareWithEarlier } from '@/lib/results/compare-with-earlier'
import type { StudyKey } from '@/lib/studies/open-study'
import { QuerySelect } from '../../../_results/query-select'
import { openStudyPage } from '../open-study-page'
import { AgreementCard } from './agreement-card'
import { WordingCard } from './wording-card'

export const metadata = { title: 'Changes' }

export default async function ChangesPage(props: {
  params: Promise<StudyKey>
  searchParams: Promise<{ since?: string }>
}): Promise<ReactElement> {
  const { actor, key, path } = await openStudyPage(props.params)
  const { since } = await props.searchParams
  const comparison = await orNotFound(compareWithEarlier(actor, { ...key, earlierId: since }))
  const { earlier, earlierId, wording, agreement, simulated, partial } = comparison
  const other = earlier.find(({ id }) => id === earlierId)
  if (!other) {
    return (
      <Empty title="This study follows no other">
        A study that follows a pilot shows here what changed in the wording, and whether raters then agreed more.
      </Empty>
    )
  }
  return (
    <div className="space-y-6">
      <div className="flex flex-wrap items-end gap-x-4 gap-y-2 text-sm">
        {earlier.length > 1 && (
          <QuerySelect
            label="Compared with"
            current={other.id}
            options={earlier.map(({ id, name }) => ({ value: id, label: name, href: `${path}/changes?since=${id}` }))}
          />
        )}
        <Link className="link py-2" href={`/projects/${key.projectId}/studies/${other.id}/results`} prefetch={false}>
          See the results of “{other.name}”
        </Link>
      </div>
      {simulated && (
        <Notice tone="warn">Some of these ratings are simulated, and say nothing about the wording.</Notice>
      )}
      {partial && <Notice>One of the two studies lacks some of its planned answers.</Notice>}
      {agreement.length > 0 && <AgreementCard comparison={comparison} earlier={other.name} />}
      <WordingCard wording={wording} earlier={other.name} />
    </div>
  )
}
