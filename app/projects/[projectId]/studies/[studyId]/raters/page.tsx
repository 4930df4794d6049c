import { Download, Users } from 'lucide-react'
import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { ApiButton } from '@/app/_ui/api-button'
import { DownloadLink } from '@/app/_ui/button'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { CopyField } from '@/app/_ui/copy-field'
import { Empty } from '@/app/_ui/empty'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Pager } from '@/app/_ui/pager'
import { listRaters } from '@/lib/annotation/list-raters'
import { getOpenLink } from '@/lib/annotation/open-link'
import { linksAreLocal } from '@/lib/annotation/rater-link'
import { openStudyPage, type StudyPage, type StudyPageProps } from '../open-study-page'
import { AddRatersForm } from './add-raters-form'
import { RaterTable } from './rater-table'

export const metadata = { title: 'Raters' }

async function OpenLink({ page: { actor, key, study } }: { page: StudyPage }): Promise<ReactElement> {
  const { link } = await getOpenLink(actor, key)
  const { participantParameter, completionCode, redirectUrl } = study.design.recruitment
  return (
    <Card
      title="Open link"
      description="One link for a crowd, as on Prolific. Each participant id becomes a rater, who can leave and come back."
    >
      <div className="space-y-3 text-sm">
        {link && (
          <>
            <CopyField label="Open link" value={link} />
            <p className="text-muted text-xs wrap-break-word">
              Have the service add <code>?{participantParameter}=</code> and the id. Without it, the page asks for the
              id.{' '}
              {completionCode || redirectUrl
                ? 'At the end, raters get the design’s completion code or address.'
                : 'This design has no completion code.'}
            </p>
          </>
        )}
        <ApiButton
          route="PUT /projects/{projectId}/studies/{studyId}/open-link"
          input={{ ...key, enabled: !link }}
          confirm={
            link
              ? {
                  title: 'Switch off the open link?',
                  text: 'Nobody can join or come back through it. Switching it on again makes another address.',
                  button: 'Switch off the link',
                }
              : undefined
          }
        >
          {link ? 'Switch it off' : 'Make an open link'}
        </ApiButton>
      </div>
    </Card>
  )
}

export default async function RatersPage(props: StudyPageProps): Promise<ReactElement> {
  const page = await openStudyPage(props.params)
  const { actor, key, canEdit } = page
  const raters = await orNotFound(listRaters(actor, { ...key, offset: (await props.searchParams).offset }))
  const file = canEdit && (
    <DownloadLink size="small" href={downloadHref('GET /projects/{projectId}/studies/{studyId}/raters/file', key)}>
      <Download aria-hidden />
      Names and links (CSV)
    </DownloadLink>
  )
  return (
    <div className="space-y-6">
      {canEdit && linksAreLocal() && (
        <Notice title="These links work only on this machine">
          To reach raters elsewhere, start ParaPanel with the address that they will use:{' '}
          <code>PUBLIC_URL=http://your-machine:3000 npm start -- --host 0.0.0.0</code>. For the internet, put it behind
          HTTPS as docs/operations.md describes.
        </Notice>
      )}
      {raters.total > 0 && (
        <Card title={counted(raters.total, 'rater')} actions={file} flush>
          <RaterTable page={page} raters={raters.items} />
          <Pager page={raters} />
        </Card>
      )}
      {raters.total === 0 && !canEdit && (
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
          <OpenLink page={page} />
        </div>
      )}
    </div>
  )
}
