import { toCsv } from '../formats/write-csv'
import { currencyOf, decimalOf } from './money'
import type { PaySettings, Service } from './pay-settings'
import type { Line } from './reckon'

export interface Payee extends Line {
  pseudonym: string
  label: string | null
  viaOpenLink: boolean
  mturkAssignment: string | null
  completed: boolean
}

/** Anyone can type anything as their id. With a comma or a line break in it, they could write their own bonus. */
export const SERVICE_ID = /^[A-Za-z\d][\w-]{0,63}$/

export const isProlificId = (label: string | null): boolean => /^[\da-f]{24}$/.test(label ?? '')

export const obstacles = ['erased', 'personal-link', 'odd-id', 'no-assignment'] as const

/** Why a service's lists cannot hold this person, if so. */
export function obstacleOf(
  { label, viaOpenLink, mturkAssignment }: Pick<Payee, 'label' | 'viaOpenLink' | 'mturkAssignment'>,
  service: Service,
): (typeof obstacles)[number] | null {
  if (label === null) return 'erased'
  if (service === 'other') return null
  // A personal link may have been made for a known participant, under their id.
  if (!viaOpenLink && !(service === 'prolific' ? isProlificId(label) : mturkAssignment)) return 'personal-link'
  if (!SERVICE_ID.test(label)) return 'odd-id'
  return service === 'mturk' && !mturkAssignment ? 'no-assignment' : null
}

interface ListForm {
  extension: string
  type: string
  approve(payees: Payee[], decimal: (amount: number) => string): string
  bonuses(payees: Payee[], decimal: (amount: number) => string, payment: number): string
}

const lines = (texts: (string | null)[]): string => texts.map((text) => `${text}\n`).join('')

export const listForms: Record<Service, ListForm> = {
  // These are pasted into a box, so they have no header, quotes or byte-order mark.
  prolific: {
    extension: 'txt',
    type: 'text/plain; charset=utf-8',
    approve: (payees) => lines(payees.map(({ label }) => label)),
    bonuses: (payees, decimal) => lines(payees.map(({ label, bonus }) => `${label},${decimal(bonus)}`)),
  },
  // Each line is one request to ApproveAssignment or SendBonus.
  mturk: {
    extension: 'jsonl',
    type: 'application/x-ndjson',
    approve: (payees) => lines(payees.map(({ mturkAssignment }) => JSON.stringify({ AssignmentId: mturkAssignment }))),
    bonuses: (payees, decimal, payment) =>
      lines(
        payees.map(({ id, label, mturkAssignment, bonus, completed }) =>
          JSON.stringify({
            WorkerId: label!.toUpperCase(),
            AssignmentId: mturkAssignment,
            BonusAmount: decimal(bonus),
            Reason: completed ? 'A top-up for the time that our study took.' : 'For the time you spent on our study.',
            // MTurk refuses a token that it has seen, so a list that is sent twice pays once.
            UniqueRequestToken: `${id}-${payment}`,
          }),
        ),
      ),
  },
  other: {
    extension: 'csv',
    type: 'text/csv; charset=utf-8',
    approve: (payees, decimal) =>
      toCsv(
        ['rater', 'name', 'reward'],
        payees.map(({ pseudonym, label, reward }) => [pseudonym, label, decimal(reward!)]),
      ),
    bonuses: (payees, decimal) =>
      toCsv(
        ['rater', 'name', 'bonus'],
        payees.map(({ pseudonym, label, bonus }) => [pseudonym, label, decimal(bonus)]),
      ),
  },
}

/** One payment as its service takes it, and the people who must be paid in some other way. */
export function paymentLists(
  payees: Payee[],
  { service, currency }: PaySettings,
  payment: number,
): { approve: string; bonuses: string; byHand: Payee[] } {
  const money = currencyOf(currency)
  const decimal = (amount: number): string => decimalOf(amount, money)
  const listed = payees.filter((payee) => !obstacleOf(payee, service))
  const [rewarded, bonused] = [listed.filter(({ reward }) => reward !== null), listed.filter(({ bonus }) => bonus > 0)]
  return {
    approve: listForms[service].approve(rewarded, decimal),
    bonuses: listForms[service].bonuses(bonused, decimal, payment),
    byHand: payees.filter((payee) => obstacleOf(payee, service)),
  }
}
