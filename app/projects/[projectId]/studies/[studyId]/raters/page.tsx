import { Download, Users, Wallet } from 'lucide-react'
import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { ButtonLink, DownloadLink } from '@/app/_ui/button'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Empty } from '@/app/_ui/empty'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Pager } from '@/app/_ui/pager'
import { outcomeSchema } from '@/lib/annotation/ending'
import { listRaters } from '@/lib/annotation/list-raters'
import { linksAreLocal } from '@/lib/annotation/rater-link'
import { settings } from '@/lib/settings'
import { openStudyPage, type StudyPageProps } from '../open-study-page'
import { outcomeWords } from '../outcome-words'
import { AddRatersForm } from './add-raters-form'
import { EarlierRatersCard } from './earlier-raters-card'
import { OpenLinkCard } from './open-link-card'
import { RaterTable } from './rater-table'

export const metadata = { title: 'Raters' }

export default async function RatersPage(props: StudyPageProps): Promise<ReactElement> {
  const page = await openStudyPage(props.params)
  const { actor, key, canEdit } = page
  const query = await props.searchParams
  const outcome = outcomeSchema.safeParse(query.outcome).data
  const raters = await orNotFound(listRaters(actor, { ...key, offset: query.offset, outcome }))
  const { port } = settings()
  const file = canEdit && (
    <DownloadLink size="small" href={downloadHref('GET /projects/{projectId}/studies/{studyId}/raters/file', key)}>
      <Download aria-hidden />
      Names and links (CSV)
    </DownloadLink>
  )
  const pay = (
    <ButtonLink size="small" href={`${page.path}/raters/pay`} prefetch={false}>
      <Wallet aria-hidden />
      Time and pay
    </ButtonLink>
  )
  return (
    <div className="space-y-6">
      {canEdit && linksAreLocal() && (
        <Notice title="These links work only on this machine">
          To reach raters elsewhere, start ParaPanel with the address that they will use:{' '}
          <code>{`PUBLIC_URL=http://your-machine:${port} npm start -- --host 0.0.0.0 --port ${port}`}</code>. For the
          internet, put it behind HTTPS as docs/operations.md describes.
        </Notice>
      )}
      <EarlierRatersCard page={page} />
      {(raters.total > 0 || outcome) && (
        <Card
          title={`${counted(raters.total, 'rater')}${outcome ? `: ${outcomeWords[outcome].label.toLowerCase()}` : ''}`}
          actions={
            <>
              {outcome && (
                <ButtonLink size="small" href={`${page.path}/raters`}>
                  Show everyone
                </ButtonLink>
              )}
              {pay}
              {file}
            </>
          }
          flush
        >
          <RaterTable page={page} raters={raters.items} />
          <Pager page={raters} query={{ outcome }} />
        </Card>
      )}
      {raters.total === 0 && !outcome && !canEdit && (
        <Empty icon={<Users aria-hidden />} title="No raters yet">
          A researcher of this project can invite them.
        </Empty>
      )}
      {canEdit && (
        <div className="grid items-start gap-6 md:grid-cols-2">
          <Card
            title="Personal links"
            description="One link per person, for you to send. Raters need no account or password."
          >
            <AddRatersForm study={key} />
          </Card>
          <OpenLinkCard page={page} />
        </div>
      )}
      {canEdit && raters.total === 0 && !outcome && (
        <Card title="Pay" description="If raters are paid, you can enter their reward now or later." actions={pay} />
      )}
    </div>
  )
}
