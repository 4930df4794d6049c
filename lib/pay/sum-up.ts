import { median, sum } from 'simple-statistics'
import { presentSince, type Outcome } from '../annotation/ending'
import { db } from '../db/client'
import type { Study } from '../studies/open-study'
import { ledgerOf, type Ledger } from './ledger'
import { currencyOf } from './money'
import type { PaySummary, People, Sum } from './people'
import { amountOf, asPaid, perHour, type Claim } from './reckon'

export const sumOf = (amounts: number[]): Sum => ({ people: amounts.length, amount: sum(amounts) })

export function paySummary({ settings, people, usual, next }: Ledger): PaySummary | null {
  if (!settings) return null
  const paidFor = (claim: Claim) =>
    people.flatMap(({ account, totalSeconds }) =>
      account?.claim === claim ? { ...asPaid(account), totalSeconds } : [],
    )
  const bonuses = (claim: Claim): Sum => sumOf(paidFor(claim).flatMap(({ bonus }) => (bonus > 0 ? bonus : [])))
  const { service, currency, reward, basis } = settings
  const completers = paidFor('reward')
  const rates = completers.flatMap((each) => perHour(amountOf(each), each.totalSeconds) ?? [])
  // Where all get the same, this is reckoned as the reward's rate is, so that the two can be compared.
  const forAll =
    basis === 'median' && completers.length > 0 && perHour(median(completers.map(amountOf)), usual?.totalSeconds)
  return {
    service,
    ...currencyOf(currency),
    reward,
    hourly: perHour(reward, usual?.totalSeconds),
    hourlyActive: perHour(reward, usual?.activeSeconds),
    rewards: sumOf(completers.map((each) => each.reward)),
    topUps: bonuses('reward'),
    hourlyWithTopUps: forAll || (rates.length > 0 ? Math.round(median(rates)) : null),
    forTime: bonuses('time'),
    due: sum(next.lines.map(amountOf)),
  }
}

/** Recruitment, time and pay, for a report. Undefined until a real person has come. */
export async function describePeople(study: Study): Promise<People | undefined> {
  const ledger = await ledgerOf(study)
  const people = ledger.people.filter(({ simulated }) => !simulated)
  if (people.length === 0) return undefined
  const having = (wanted: Outcome): number => people.filter(({ outcome }) => outcome === wanted).length
  const byOpenLink = people.filter(({ viaOpenLink }) => viaOpenLink).length
  const days = people
    .flatMap(({ worked, start, end }) => (worked ? [start, end] : []))
    .flatMap((moment) => moment?.toISOString().slice(0, 10) ?? [])
    .sort()
  return {
    byOpenLink,
    byPersonalLink: people.length - byOpenLink,
    outcomes: {
      completed: having('completed'),
      working: having('working'),
      left: having('left'),
      screenedOut: having('screened-out'),
      turnedAway: having('turned-away'),
    },
    period: days.length > 0 ? [days[0], days[days.length - 1]] : undefined,
    usualTime: ledger.usual ?? undefined,
    pay: paySummary(ledger) ?? undefined,
  }
}

/** Changes whenever `describePeople` might without a new answer, as when someone's absence makes them a dropout. */
export async function peopleVersion({ id, design, pay }: Study): Promise<unknown[]> {
  const [state] = await db().$queryRaw<object[]>`
    SELECT count("arrivedAt")::int AS arrived, count("startedAt")::int AS started, count(ending)::int AS ended,
      count("linkHash")::int AS linked,
      count(*) FILTER (WHERE ending IS NULL AND coalesce("seenAt", "startedAt") > ${presentSince(design, new Date())})::int AS present,
      (SELECT max("createdAt") FROM "Payment" WHERE "studyId" = ${id}) AS paid
    FROM "Participation" WHERE "studyId" = ${id}`
  return [pay, state]
}
