import { Download } from 'lucide-react'
import type { ReactElement } from 'react'
import { ApiButton } from '@/app/_ui/api-button'
import { DownloadLink } from '@/app/_ui/button'
import { downloadHref } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { CopyField } from '@/app/_ui/copy-field'
import { dateTime } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import type { PayView } from '@/lib/pay/get-pay'
import { moneyOf } from '@/lib/pay/money'
import type { PaySummary } from '@/lib/pay/people'
import { listOf, plural } from '@/lib/stats/format'
import type { StudyPage } from '../../open-study-page'
import { AddAssignments } from './add-assignments'
import { cautionWords, listAdvice } from './pay-words'

interface PaymentsProps {
  page: StudyPage
  view: PayView
  summary: PaySummary
}

/** "12 rewards (£18.00) and 1 bonus (£0.40)", or nothing. */
const contentOf = ({ rewards, bonuses }: Pick<PayView['due'], 'rewards' | 'bonuses'>, summary: PaySummary): string =>
  listOf(
    [
      rewards.people > 0 && `${plural(rewards.people, 'reward')} (${moneyOf(rewards.amount, summary)})`,
      bonuses.people > 0 &&
        `${bonuses.people} ${bonuses.people === 1 ? 'bonus' : 'bonuses'} (${moneyOf(bonuses.amount, summary)})`,
    ].filter((part) => part !== false),
  )

function Payment(props: PaymentsProps & { payment: PayView['payments'][number] }): ReactElement {
  const { page, view, summary, payment } = props
  const { number, createdAt, lists } = payment
  const isLatest = payment === view.payments.at(-1)
  const titles = { approve: summary.service === 'other' ? 'Rewards' : 'To approve', bonuses: 'Bonuses' }
  return (
    <details open={isLatest} className="border-t px-5 py-3 text-sm">
      <summary className="cursor-pointer py-1">
        <span className="font-medium">Payment {number}:</span> {contentOf(payment, summary)}{' '}
        <span className="text-muted">· {dateTime(createdAt)}</span>
      </summary>
      {lists && (
        <div className="space-y-4 pt-3 pb-2">
          <div className="grid gap-6 md:grid-cols-2">
            {(['approve', 'bonuses'] as const).map((list) => (
              <div key={list} className="min-w-0 space-y-2">
                <h3 className="font-medium">{titles[list]}</h3>
                {lists[list] ? (
                  <>
                    <CopyField label={`${titles[list]} in payment ${number}`} value={lists[list]} rows={4} />
                    <p className="text-muted text-xs">{listAdvice[summary.service][list]}</p>
                    <DownloadLink
                      size="small"
                      aria-label={`Save as a file: ${titles[list]} in payment ${number}`}
                      href={downloadHref('GET /projects/{projectId}/studies/{studyId}/pay/file', {
                        ...page.key,
                        list,
                        payment: number,
                      })}
                    >
                      <Download aria-hidden />
                      Save as a file
                    </DownloadLink>
                  </>
                ) : (
                  <p className="text-muted">Nobody.</p>
                )}
              </div>
            ))}
          </div>
          {lists.byHand.length > 0 && (
            <Notice tone="warn" title="These people are not in the lists, and must be paid in another way">
              <ul>
                {lists.byHand.map(({ who, amount, why }, at) => (
                  <li key={at}>
                    <bdi>{who}</bdi>: {moneyOf(amount, summary)} ({cautionWords[why]})
                  </li>
                ))}
              </ul>
            </Notice>
          )}
          {isLatest && (
            <ApiButton
              size="small"
              route="DELETE /projects/{projectId}/studies/{studyId}/pay/payments"
              input={{ ...page.key, number }}
              confirm={{
                title: `Take back payment ${number}?`,
                text: 'Its amounts will be due again. Do this only if you have not used its lists, or people will be paid twice.',
                button: 'Take it back',
              }}
            >
              Take back this payment
            </ApiButton>
          )}
        </div>
      )}
    </details>
  )
}

export function Payments(props: PaymentsProps): ReactElement {
  const { page, view, summary } = props
  const due = contentOf(view.due, summary)
  const { withoutAssignment } = view.due
  return (
    <Card
      flush
      title="Payments"
      description={
        due
          ? `Due now: ${due}. A payment gives you the ids to approve and the bonuses. No money moves until you use them, and no later payment repeats them.`
          : 'Nothing is due.'
      }
      actions={
        page.canEdit && (
          <>
            {summary.service === 'mturk' && <AddAssignments study={page.key} />}
            {due && (
              <ApiButton
                variant="primary"
                route="POST /projects/{projectId}/studies/{studyId}/pay/payments"
                input={page.key}
              >
                Make the payment lists
              </ApiButton>
            )}
          </>
        )
      }
    >
      {withoutAssignment > 0 && (
        <Notice tone="warn" className="mx-5 mb-4">
          MTurk pays by assignment, and that of {plural(withoutAssignment, 'rater')} is not known. Add the batch results
          from MTurk.
        </Notice>
      )}
      {view.payments.toReversed().map((payment) => (
        <Payment key={payment.number} {...props} payment={payment} />
      ))}
    </Card>
  )
}
