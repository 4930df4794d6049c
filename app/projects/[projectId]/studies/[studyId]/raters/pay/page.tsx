import { Download, Wallet } from 'lucide-react'
import type { ReactElement } from 'react'
import { orNotFound } from '@/app/_session/page-access'
import { ApiButton } from '@/app/_ui/api-button'
import { ButtonLink, DownloadLink } from '@/app/_ui/button'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Empty } from '@/app/_ui/empty'
import { Pager } from '@/app/_ui/pager'
import { outcomeSchema } from '@/lib/annotation/ending'
import { getPay, type PayView } from '@/lib/pay/get-pay'
import { currencyOf } from '@/lib/pay/money'
import type { Service } from '@/lib/pay/pay-settings'
import type { StudyKey } from '@/lib/studies/open-study'
import { openStudyPage, type StudyPage } from '../../open-study-page'
import { outcomeWords } from '../../outcome-words'
import { PayForm } from './pay-form'
import { PayOverview } from './pay-overview'
import { PayTable } from './pay-table'
import { Payments } from './payments'

export const metadata = { title: 'Pay' }

const currencies = Intl.supportedValuesOf('currency').map(currencyOf)

function likelyService({ participantParameter }: StudyPage['study']['design']['recruitment']): Service {
  return participantParameter === 'PROLIFIC_PID' ? 'prolific' : participantParameter === 'workerId' ? 'mturk' : 'other'
}

function Reward({ page: { key, study }, view }: { page: StudyPage; view: PayView }): ReactElement {
  const { settings, payments } = view
  return (
    <Card
      title="Reward and top-up"
      description="You can change these at any time. They are no part of the design, and raters do not see them here."
      actions={
        settings &&
        payments.length === 0 && (
          <ApiButton
            size="small"
            variant="quiet"
            route="DELETE /projects/{projectId}/studies/{studyId}/pay"
            input={key}
          >
            Make the study unpaid
          </ApiButton>
        )
      }
    >
      <PayForm
        key={JSON.stringify(settings)}
        study={key}
        settings={settings}
        likelyService={likelyService(study.design.recruitment)}
        currencies={currencies}
      />
    </Card>
  )
}

export default async function PayPage(props: {
  params: Promise<StudyKey>
  searchParams: Promise<{ offset?: string; outcome?: string }>
}): Promise<ReactElement> {
  const page = await openStudyPage(props.params)
  const { actor, key, canEdit, path } = page
  const query = await props.searchParams
  const outcome = outcomeSchema.safeParse(query.outcome).data
  const view = await orNotFound(getPay(actor, { ...key, outcome, offset: query.offset }))
  const { summary, people } = view
  const anyone = view.outcomes.length > 0
  return (
    <div className="space-y-6">
      {anyone && <PayOverview view={view} />}
      {summary && (anyone || view.payments.length > 0) && <Payments page={page} view={view} summary={summary} />}
      {canEdit && <Reward page={page} view={view} />}
      {anyone ? (
        <Card
          flush
          id="people"
          title={outcome ? `Time and pay: ${outcomeWords[outcome].label}` : 'Time and pay of each person'}
          actions={
            <>
              {outcome && (
                <ButtonLink size="small" variant="quiet" href={`${path}/raters/pay#people`}>
                  Show everyone
                </ButtonLink>
              )}
              {canEdit && (
                <DownloadLink
                  size="small"
                  href={downloadHref('GET /projects/{projectId}/studies/{studyId}/pay/file', key)}
                >
                  <Download aria-hidden />
                  Time and pay (CSV)
                </DownloadLink>
              )}
            </>
          }
        >
          <PayTable people={people.items} money={summary} />
          <Pager page={people} query={{ outcome }} />
        </Card>
      ) : (
        <Empty icon={<Wallet aria-hidden />} title="Nobody has taken part yet">
          Each person’s time and pay will appear here.
        </Empty>
      )}
    </div>
  )
}
