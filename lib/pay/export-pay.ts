import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { toCsv, type Cell } from '../formats/write-csv'
import type { Actor } from '../projects/actor'
import { KNOWS_RATERS } from '../projects/identities'
import { openStudy, studyInput } from '../studies/open-study'
import { ledgerOf, payeesOf, type Ledger } from './ledger'
import { currencyOf, decimalOf } from './money'
import { listForms, paymentLists } from './payment-lists'
import { amountOf } from './reckon'

export const exportPayInput = studyInput.extend({
  list: z
    .enum(['people', 'approve', 'bonuses'])
    .default('people')
    .describe('Everyone’s time and pay as CSV, or a list in the form that the study’s service takes.'),
  payment: z.coerce
    .number()
    .int()
    .min(1)
    .optional()
    .describe('Whose list it is. Without this, the list holds what is due now, and nothing is recorded.'),
})

function peopleTable({ settings, people }: Ledger): string {
  const money = settings && currencyOf(settings.currency)
  const decimal = (amount?: number | null): Cell =>
    money && typeof amount === 'number' ? decimalOf(amount, money) : null
  const columns: Record<string, (person: Ledger['people'][number]) => Cell> = {
    rater: ({ pseudonym }) => pseudonym,
    name: ({ label }) => label,
    assignment: ({ mturkAssignment }) => mturkAssignment,
    outcome: ({ outcome }) => outcome,
    excluded: ({ excluded }) => excluded,
    screens: ({ screensDone }) => screensDone,
    start: ({ start }) => start,
    end: ({ end }) => end,
    total_seconds: ({ totalSeconds }) => totalSeconds,
    active_seconds: ({ activeSeconds }) => activeSeconds,
    claim: ({ account }) => account?.claim,
    currency: () => money?.currency,
    reward: ({ account }) => decimal(account?.reward),
    reward_per_hour: ({ account }) => decimal(account?.hourly),
    bonus: ({ account }) => decimal(account?.bonus),
    paid: ({ account }) => decimal(account?.paid),
    due: ({ account }) => decimal(account?.due ? amountOf(account.due) : 0),
  }
  const rows = people.map((person) => Object.values(columns).map((cell) => cell(person)))
  return toCsv(Object.keys(columns), rows)
}

export async function exportPay(
  actor: Actor,
  input: z.input<typeof exportPayInput>,
): Promise<{ name: string; type: string; body: string }> {
  const { list, payment, ...key } = parseInput(exportPayInput, input)
  const ledger = await ledgerOf(await openStudy(actor, key, KNOWS_RATERS))
  if (list === 'people') return { name: 'pay.csv', type: listForms.other.type, body: peopleTable(ledger) }

  const { settings, payments, next } = ledger
  if (!settings) throw new ParaPanelError('conflict', 'Set a reward first.')
  const chosen = payment === undefined ? next : payments.find(({ number }) => number === payment)
  if (!chosen) throw new ParaPanelError('not-found', 'This study has no such payment.')
  const { extension, type } = listForms[settings.service]
  const body = paymentLists(payeesOf(ledger, chosen.lines), settings, chosen.number)[list]
  return { name: `${payment === undefined ? 'due' : `payment-${payment}`}-${list}.${extension}`, type, body }
}
