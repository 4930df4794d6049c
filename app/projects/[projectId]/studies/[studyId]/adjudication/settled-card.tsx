import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { Card } from '@/app/_ui/card'
import { Pager } from '@/app/_ui/pager'
import { Tabs } from '@/app/_ui/tabs'
import { listSettled } from '@/lib/adjudication/list-settled'
import { listStudies } from '@/lib/studies/list-studies'
import type { StudyPage } from '../open-study-page'
import { SettledList } from './settled-list'

export interface SettledQuery {
  show?: 'adjudicated' | 'unanimous'
  offset?: string
}

export async function SettledCard({ page, query }: { page: StudyPage; query: SettledQuery }): Promise<ReactElement> {
  const { actor, key, study, path } = page
  const { show = 'adjudicated', offset } = query
  const settled = await orNotFound(listSettled(actor, { ...key, show, offset }))
  const { items: studies } = await listStudies(actor, { projectId: key.projectId })
  const drafts = studies.filter(({ status }) => status === 'draft').map(({ id, name }) => ({ id, name }))
  const href = (list: string): string => `${path}/adjudication?show=${list}#settled`
  return (
    <Card
      flush
      id="settled"
      title="Practice and checks for the next study"
      description="Adjudicated items teach well, since their reason becomes the feedback. Unanimous ones make fairer checks."
    >
      <Tabs
        label="Settled items"
        className="px-5"
        current={href(show)}
        tabs={[
          { href: href('adjudicated'), label: 'Adjudicated' },
          { href: href('unanimous'), label: 'Unanimous' },
        ]}
      />
      <SettledList
        study={key}
        criteria={study.design.criteria}
        lang={study.textLang}
        items={settled.items}
        drafts={drafts}
        usual={show === 'unanimous' ? 'checks' : 'practice'}
      />
      <Pager page={settled} query={{ show }} />
    </Card>
  )
}
