import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Table } from '@/app/_ui/table'
import type { PayRow } from '@/lib/pay/get-pay'
import { moneyOf, type Currency } from '@/lib/pay/money'
import { amountOf, type Account } from '@/lib/pay/reckon'
import { outcomeWords } from '../../outcome-words'
import { cautionWords, clockTime, noClaimWords } from './pay-words'

/** The day is left out where it is that of `since`. */
function moment(at: Date | null, since?: Date | null): string {
  if (!at) return '–'
  const [day, time] = at.toISOString().slice(0, 16).split('T')
  return since?.toISOString().startsWith(day) ? time : `${day.replaceAll('-', '\u2011')} ${time}`
}

function Due({ account: { claim, due, paid }, money }: { account: Account; money: Currency }): ReactElement {
  if (due) return <strong className="font-semibold">{moneyOf(amountOf(due), money)}</strong>
  if (paid > 0) return <Badge tone="good">{moneyOf(paid, money)} listed</Badge>
  return <span className="text-muted">{claim === 'reward' || claim === 'time' ? '–' : noClaimWords[claim]}</span>
}

export function PayTable({ people, money }: { people: PayRow[]; money: Currency | null }): ReactElement {
  const figures = ['Screens', 'Total', 'Active', ...(money ? ['Reward', 'Per hour', 'Bonus', 'Due'] : [])]
  const amount = (value: number | null): string => (money && value ? moneyOf(value, money) : '–')
  return (
    <>
      <Table label="Time and pay of each person">
        <thead>
          <tr>
            {['Rater', 'Outcome', 'Start', 'End'].map((header) => (
              <th key={header}>{header}</th>
            ))}
            {figures.map((header) => (
              <th key={header} className="text-right">
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {people.map(({ id, label, pseudonym, outcome, excluded, start, end, account, cautions, ...work }) => (
            <tr key={id}>
              <th scope="row" className="max-w-64 min-w-32">
                <span className="block truncate" title={label ?? undefined}>
                  {label ?? pseudonym}
                </span>
                <span className="text-muted text-xs font-normal">
                  {[label && pseudonym, excluded && 'excluded'].filter(Boolean).join(' · ')}
                </span>
                {cautions.map((caution) => (
                  <span key={caution} className="text-warn block text-xs font-normal first-letter:uppercase">
                    {cautionWords[caution]}
                  </span>
                ))}
              </th>
              <td>
                <Badge tone={outcomeWords[outcome].tone}>{outcomeWords[outcome].label}</Badge>
              </td>
              <td className="text-xs tabular-nums">{moment(start)}</td>
              <td className="text-xs tabular-nums">{moment(end, start)}</td>
              <td className="number">{work.screensDone}</td>
              <td className="number">{clockTime(work.totalSeconds)}</td>
              <td className="number">{clockTime(work.activeSeconds)}</td>
              {money && account && (
                <>
                  <td className="number">{amount(account.reward)}</td>
                  <td className="number">{amount(account.hourly)}</td>
                  <td className="number">{amount(account.bonus)}</td>
                  <td className="number">
                    <Due account={account} money={money} />
                  </td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="text-muted border-t px-5 py-3 text-xs">
        Start and end are in UTC. Total time runs from the welcome page to the last answer, in minutes and seconds.
        Active time is that on screens, without breaks.
        {money && ' “Per hour” is the reward alone, over the total time.'}
      </p>
    </>
  )
}
