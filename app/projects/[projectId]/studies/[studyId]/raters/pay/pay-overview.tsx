import Link from 'next/link'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { Stats } from '@/app/_ui/stats'
import { Table } from '@/app/_ui/table'
import type { PayView } from '@/lib/pay/get-pay'
import { moneyOf } from '@/lib/pay/money'
import type { PaySummary } from '@/lib/pay/people'
import { count } from '@/lib/stats/format'
import { outcomeWords } from '../../outcome-words'
import { clockTime } from './pay-words'

function adviceFor({ outcome, people, rewards, bonuses }: PayView['outcomes'][number]): string {
  const some = (n: number): string => (n === people ? 'them' : `${count(n)} of them`)
  if (outcome === 'working') return 'Wait until they end, or have been away long enough to count as having left.'
  if (rewards.people > 0) return `Approve ${some(rewards.people)}${bonuses.people > 0 ? ', and add the top-up' : ''}.`
  return bonuses.people > 0 ? `Pay ${some(bonuses.people)} for their time, as a bonus.` : 'Nothing to pay.'
}

function payFigures(summary: PaySummary): { label: string; value: string; note?: string }[] {
  const { hourly, hourlyActive, hourlyWithTopUps, rewards, topUps, forTime } = summary
  const amount = (value: number | null): string => (value === null ? '–' : moneyOf(value, summary))
  return [
    {
      label: 'Reward per hour',
      value: amount(hourly),
      note: hourlyActive === null ? undefined : `${amount(hourlyActive)} for an active hour`,
    },
    ...(topUps.people > 0
      ? [{ label: 'With top-ups', value: amount(hourlyWithTopUps), note: `${amount(topUps.amount)} in all` }]
      : []),
    { label: 'Cost', value: amount(rewards.amount + topUps.amount + forTime.amount), note: 'without a service’s fees' },
  ]
}

/** What people earned, and whom to pay, by outcome. */
export function PayOverview({ view: { usualTime, summary, outcomes } }: { view: PayView }): ReactElement {
  const time = {
    label: 'Median time to complete',
    value: clockTime(usualTime?.totalSeconds),
    note: usualTime ? `${clockTime(usualTime.activeSeconds)} active` : 'no person has completed yet',
  }
  const amount = (value: number): string => (summary && value > 0 ? moneyOf(value, summary) : '–')
  return (
    <Card flush title="Whom to pay">
      <div className="px-5 pb-5">
        <Stats items={[time, ...(summary ? payFigures(summary) : [])]} />
      </div>
      <Table label="Pay by outcome">
        <thead>
          <tr>
            <th>Outcome</th>
            {['People', 'Median time', ...(summary ? ['Rewards', 'Bonuses', 'Due'] : [])].map((header) => (
              <th key={header} className="text-right">
                {header}
              </th>
            ))}
            {summary && <th>What to do</th>}
          </tr>
        </thead>
        <tbody>
          {outcomes.map((group) => (
            <tr key={group.outcome}>
              <th scope="row">
                <Link href={{ query: { outcome: group.outcome }, hash: 'people' }} prefetch={false}>
                  <Badge tone={outcomeWords[group.outcome].tone}>{outcomeWords[group.outcome].label}</Badge>
                </Link>
              </th>
              <td className="number">{count(group.people)}</td>
              <td className="number">{clockTime(group.medianSeconds)}</td>
              {summary && (
                <>
                  <td className="number">{amount(group.rewards.amount)}</td>
                  <td className="number">{amount(group.bonuses.amount)}</td>
                  <td className="number font-semibold">{amount(group.due)}</td>
                  <td className="min-w-52">
                    {group.due === 0 && group.rewards.amount + group.bonuses.amount > 0
                      ? 'They are all in a payment’s lists.'
                      : adviceFor(group)}
                  </td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  )
}
