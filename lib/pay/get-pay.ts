import { median, sum } from 'simple-statistics'
import { z } from 'zod'
import { pageFields, pageOf } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { outcomeSchema } from '../annotation/ending'
import type { Actor } from '../projects/actor'
import { guarded } from '../projects/identities'
import { requireRole } from '../projects/require-role'
import { openStudy, studyInput } from '../studies/open-study'
import { ledgerOf, payeesOf, type Ledger } from './ledger'
import { paySettingsSchema } from './pay-settings'
import { isProlificId, obstacleOf, obstacles, paymentLists } from './payment-lists'
import { paySummarySchema, sumSchema } from './people'
import { accountSchema, amountOf, asPaid, usualTimeSchema, type Line } from './reckon'
import { paySummary, sumOf } from './sum-up'
import { workTimeSchema } from './work-times'

const cautionSchema = z.enum([...obstacles, 'not-prolific', 'long-break', 'no-active-time', 'overpaid'])
export type Caution = z.output<typeof cautionSchema>

const payRowSchema = z
  .object({
    id: z.string().describe("The participation's id."),
    pseudonym: z.string(),
    label: z.string().nullable().describe('This and the assignment are withheld from viewers.'),
    mturkAssignment: z.string().nullable(),
    outcome: outcomeSchema,
    excluded: z.boolean(),
    screensDone: z.int(),
    ...workTimeSchema.shape,
    account: accountSchema.nullable().describe('Null until a reward is set.'),
    cautions: z.array(cautionSchema).describe('What to look at before paying them.'),
  })
  .meta({ id: 'PayRow' })
export type PayRow = z.output<typeof payRowSchema>

const totals = { rewards: sumSchema, bonuses: sumSchema }

export const payViewSchema = z.object({
  settings: paySettingsSchema.nullable(),
  summary: paySummarySchema.nullable(),
  usualTime: usualTimeSchema.nullable().describe('The medians of those who completed.'),
  outcomes: z.array(
    z.object({
      outcome: outcomeSchema,
      people: z.int(),
      medianSeconds: z.number().nullable(),
      ...totals,
      due: z.int(),
    }),
  ),
  due: z.object({
    ...totals,
    withoutAssignment: z.int().describe('Those whom MTurk cannot pay until their assignment is known.'),
  }),
  payments: z.array(
    z.object({
      number: z.int(),
      createdAt: z.date(),
      ...totals,
      lists: z
        .object({
          approve: z.string(),
          bonuses: z.string(),
          byHand: z
            .array(z.object({ who: z.string(), amount: z.int(), why: z.enum(obstacles) }))
            .describe('Those whom the lists cannot hold.'),
        })
        .nullable()
        .describe('As the service takes them. Withheld from viewers.'),
    }),
  ),
  people: pageOf(payRowSchema),
})
export type PayView = z.output<typeof payViewSchema>

export const getPayInput = studyInput.extend({ ...pageFields, outcome: outcomeSchema.optional() })

/** More of their total time than this was spent away from the screens, even allowing for the guidelines. */
const LONG_BREAK_SECONDS = 30 * 60

function cautionsOf(person: Ledger['people'][number], { settings }: Ledger): Caution[] {
  const { account, totalSeconds, activeSeconds, label } = person
  if (!settings || !account) return []
  const overpaid = account.excess > 0 && account.claim !== 'working' && 'overpaid'
  if (account.claim !== 'reward' && account.claim !== 'time') return overpaid ? [overpaid] : []
  const { service, basis } = settings
  const obstacle = obstacleOf(person, service)
  const cautions: (Caution | false | null)[] = [
    obstacle,
    !obstacle && service === 'prolific' && !isProlificId(label) && 'not-prolific',
    activeSeconds !== null && (totalSeconds ?? 0) - activeSeconds > LONG_BREAK_SECONDS && 'long-break',
    basis === 'active' && activeSeconds === null && 'no-active-time',
    overpaid,
  ]
  return cautions.filter((caution) => typeof caution === 'string')
}

const totalsOf = (lines: Omit<Line, 'id'>[]) => ({
  rewards: sumOf(lines.flatMap(({ reward }) => reward ?? [])),
  bonuses: sumOf(lines.flatMap(({ bonus }) => (bonus > 0 ? bonus : []))),
})

function byOutcome({ people }: Ledger): PayView['outcomes'] {
  return (['completed', 'screened-out', 'left', 'turned-away', 'working'] as const).flatMap((outcome) => {
    const own = people.filter((person) => person.outcome === outcome)
    if (own.length === 0) return []
    const times = own.flatMap(({ worked, totalSeconds }) => (worked && totalSeconds) || [])
    const accounts = own.flatMap(({ account }) => (account ? asPaid(account) : []))
    return {
      outcome,
      people: own.length,
      medianSeconds: times.length > 0 ? median(times) : null,
      ...totalsOf(accounts.map(({ claim, reward, bonus }) => ({ reward: claim === 'reward' ? reward : null, bonus }))),
      due: sum(accounts.map(({ due }) => (due ? amountOf(due) : 0))),
    }
  })
}

function listsOf(ledger: Ledger, { number, lines }: Ledger['payments'][number]): PayView['payments'][number]['lists'] {
  const settings = ledger.settings!
  const { byHand, ...lists } = paymentLists(payeesOf(ledger, lines), settings, number)
  return {
    ...lists,
    byHand: byHand.map((payee) => ({
      who: payee.label ?? payee.pseudonym,
      amount: amountOf(payee),
      why: obstacleOf(payee, settings.service)!,
    })),
  }
}

/** Everyone's time, what they have earned, and what is still due. Amounts are in minor units. */
export async function getPay(actor: Actor, input: z.input<typeof getPayInput>): Promise<PayView> {
  const { offset, limit, outcome: wanted, ...key } = parseInput(getPayInput, input)
  const ledger = await ledgerOf(await openStudy(actor, key, 'viewer'))
  const role = await requireRole(actor, key.projectId, 'viewer')
  const { settings, next, usual, payments } = ledger
  const people = ledger.people.filter(({ outcome }) => !wanted || outcome === wanted)
  const items = people.slice(offset, offset + limit).map((person) => ({
    ...payRowSchema.parse({ ...person, cautions: cautionsOf(person, ledger) }),
    ...guarded<object>(role, {}, { label: null, mturkAssignment: null }),
  }))
  const lacking = payeesOf(ledger, next.lines).filter(
    (payee) => settings && obstacleOf(payee, settings.service) === 'no-assignment',
  )
  return {
    settings,
    summary: paySummary(ledger),
    usualTime: usual,
    outcomes: byOutcome(ledger),
    due: { ...totalsOf(next.lines), withoutAssignment: lacking.length },
    payments: payments.map((payment) => ({
      number: payment.number,
      createdAt: payment.createdAt,
      ...totalsOf(payment.lines),
      lists: guarded(role, listsOf(ledger, payment), null),
    })),
    people: { items, total: people.length, offset, limit },
  }
}
