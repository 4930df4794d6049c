import { z } from 'zod'
import { outcomesOf } from '../annotation/outcomes'
import { WITHDRAWAL } from '../annotation/release-rater'
import { studyRaters } from '../annotation/study-raters'
import { db } from '../db/client'
import type { Study } from '../studies/open-study'
import { readPay, type PaySettings } from './pay-settings'
import type { Payee } from './payment-lists'
import { lineSchema, reckon, usualTime, type Account, type Line, type UsualTime, type Worker } from './reckon'
import { readAnswering, workTime, type WorkTime } from './work-times'

export interface Participant extends Worker, WorkTime {
  pseudonym: string
  label: string | null
  viaOpenLink: boolean
  mturkAssignment: string | null
}

/** All that is known about a study's pay. It holds raters' ids, so whoever passes it on must guard them. */
export interface Ledger {
  settings: PaySettings | null
  /** Those who came, in the order of their pseudonyms. They have accounts once a reward is set. */
  people: (Participant & { account: Account | null })[]
  usual: UsualTime | null
  payments: { number: number; createdAt: Date; lines: Line[] }[]
  /** The payment that would be made now. */
  next: { number: number; lines: Line[] }
}

async function participantsOf(study: Study): Promise<Participant[]> {
  const outcomes = await outcomesOf(study)
  const stored = await db().participation.findMany({ where: { studyId: study.id }, omit: { questionnaire: true } })
  const answering = await readAnswering(stored.filter(({ submissions }) => submissions > 0))
  const byId = new Map(stored.map((own) => [own.id, own]))
  return (await studyRaters(study)).flatMap(({ exclusion, ...rater }) => {
    const [own, fate] = [byId.get(rater.id), outcomes.get(rater.id)]
    if (!own || !fate || fate.outcome === 'invited' || own.excludedBy === WITHDRAWAL) return []
    const { viaOpenLink, mturkAssignment, screensDone, submissions } = own
    const { outcome, startedAt } = fate
    // Release 1 recorded no arrival, but by the open link people came when they were enrolled.
    const arrivedAt = !own.arrivedAt && viaOpenLink && startedAt ? own.createdAt : fate.arrivedAt
    return {
      ...rater,
      ...workTime({ ...fate, arrivedAt }, answering.get(rater.id)),
      ...{ outcome, viaOpenLink, mturkAssignment, screensDone },
      excluded: exclusion !== null,
      // To have read the guidelines and then found no work is not the rater's doing.
      worked: submissions > 0 || (outcome === 'turned-away' && startedAt !== null),
    }
  })
}

/** The caller checks permission. */
export async function ledgerOf(study: Study): Promise<Ledger> {
  const settings = readPay(study.pay)
  const stored = await db().payment.findMany({ where: { studyId: study.id }, orderBy: { number: 'asc' } })
  const payments = stored.map(({ number, createdAt, lines }) => ({
    number,
    createdAt,
    lines: z.array(lineSchema).parse(lines),
  }))
  const participants = await participantsOf(study)
  const earlier = payments.flatMap(({ lines }) => lines)
  const accounts = settings && reckon(participants, settings, earlier)
  const people = participants.map((person, at) => ({ ...person, account: accounts && accounts[at] }))
  const lines = people.flatMap(({ id, account }) => (account?.due ? { id, ...account.due } : []))
  const next = { number: (payments.at(-1)?.number ?? 0) + 1, lines }
  return { settings, people, usual: usualTime(participants), payments, next }
}

/** Puts names to a payment's lines. Someone who has since withdrawn their consent is in no list any more. */
export function payeesOf({ people }: Ledger, lines: Line[]): Payee[] {
  const byId = new Map(people.map((person) => [person.id, person]))
  return lines.flatMap((line) => {
    const person = byId.get(line.id)
    if (!person) return []
    const { pseudonym, label, viaOpenLink, mturkAssignment, outcome } = person
    return { ...line, pseudonym, label, viaOpenLink, mturkAssignment, completed: outcome === 'completed' }
  })
}
