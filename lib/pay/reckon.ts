import { median, sum } from 'simple-statistics'
import { z } from 'zod'
import type { Outcome } from '../annotation/ending'
import type { PaySettings } from './pay-settings'
import type { WorkTime } from './work-times'

export interface Worker extends Pick<WorkTime, 'totalSeconds' | 'activeSeconds'> {
  id: string
  outcome: Outcome
  isMember: boolean
  simulated: boolean
  excluded: boolean
  /** False for someone who only looked. */
  worked: boolean
  screensDone: number
}

/** What one payment gives one person. `reward` is null unless it approves their work. */
export const lineSchema = z.object({ id: z.string(), reward: z.int().nullable(), bonus: z.int() })
export type Line = z.output<typeof lineSchema>

export const claimSchema = z
  .enum(['reward', 'time', 'working', 'no-work', 'member', 'simulated', 'excluded', 'not-offered', 'no-rate'])
  .describe('`reward` and `time` say what the person is paid for. The others say why they are not paid.')
export type Claim = z.output<typeof claimSchema>

export const accountSchema = z.object({
  claim: claimSchema,
  hourly: z.int().nullable().describe('What the reward alone comes to for an hour of their total time.'),
  reward: z.int(),
  bonus: z.int().describe('The top-up of someone who completed, or the pay for the time of someone who did not.'),
  paid: z.int().describe('What the payments so far hold for them.'),
  excess: z
    .int()
    .describe('What they were paid beyond `reward` and `bonus`, as when the median time has since fallen.'),
  due: lineSchema.omit({ id: true }).nullable().describe('What the next payment would hold. Null for nothing.'),
})
export type Account = z.output<typeof accountSchema>

export const usualTimeSchema = z.object({ totalSeconds: z.int(), activeSeconds: z.int().nullable() })
export type UsualTime = z.output<typeof usualTimeSchema>

export const perHour = (amount: number, seconds: number | null | undefined): number | null =>
  seconds ? Math.round((amount * 3600) / seconds) : null

/** Rounded up, so that nobody falls short of the rate. */
const forTime = (amount: number, perSeconds: number, seconds: number): number =>
  Math.ceil((amount * seconds) / perSeconds)

/**
 * The medians of those who completed. The project's own members count only where nobody else has. Whoever got under
 * half of the usual work, as when the study was closed, would make the pay look better than it is.
 */
export function usualTime(workers: Worker[]): UsualTime | null {
  const completed = workers.filter(
    ({ outcome, simulated, totalSeconds }) => outcome === 'completed' && !simulated && totalSeconds,
  )
  const outsiders = completed.filter(({ isMember }) => !isMember)
  const counted = outsiders.length > 0 ? outsiders : completed
  if (counted.length === 0) return null
  const usualScreens = median(counted.map(({ screensDone }) => screensDone))
  const timed = counted.filter(({ screensDone }) => screensDone >= usualScreens / 2)
  const middle = (key: keyof UsualTime): number | null => {
    const seconds = timed.flatMap((worker) => worker[key] ?? [])
    return seconds.length > 0 ? Math.ceil(median(seconds)) : null
  }
  const totalSeconds = middle('totalSeconds')
  return totalSeconds === null ? null : { totalSeconds, activeSeconds: middle('activeSeconds') }
}

function claimOf(worker: Worker, pay: PaySettings, usual: UsualTime | null): Claim {
  const { outcome } = worker
  if (worker.simulated) return 'simulated'
  if (worker.isMember) return 'member'
  if (worker.excluded && !pay.payExcluded) return 'excluded'
  if (outcome === 'completed') return 'reward'
  if (outcome === 'working') return 'working'
  if (!worker.worked) return 'no-work'
  if ((outcome === 'screened-out' && !pay.payScreenedOut) || (outcome === 'left' && !pay.payLeft)) return 'not-offered'
  return pay.hourlyRate === null && !usual ? 'no-rate' : 'time'
}

function bonusOf(worker: Worker, claim: Claim, pay: PaySettings, usual: UsualTime | null): number {
  const { reward, hourlyRate, basis } = pay
  const own = (basis === 'active' ? worker.activeSeconds : null) ?? worker.totalSeconds ?? 0
  const atRate = (seconds: number): number => forTime(hourlyRate ?? 0, 3600, seconds)
  if (claim === 'reward') return Math.max(0, atRate(basis === 'median' ? (usual?.totalSeconds ?? 0) : own) - reward)
  if (claim !== 'time') return 0
  const earned = hourlyRate === null ? forTime(reward, usual!.totalSeconds, own) : atRate(own)
  // Where all who complete get the same, a long break must not make leaving pay better.
  const forCompleting = Math.max(reward, atRate(usual?.totalSeconds ?? 0))
  return (basis === 'median' || hourlyRate === null) && forCompleting > 0 ? Math.min(earned, forCompleting) : earned
}

export const amountOf = ({ reward, bonus }: Omit<Line, 'id'>): number => (reward ?? 0) + bonus

/** An account as it will have been paid, since no payment is taken back. */
export const asPaid = (account: Account): Account => ({ ...account, bonus: account.bonus + account.excess })

/** For each worker, what they have earned, and what is left of that after the `earlier` lines of payments. */
export function reckon(workers: Worker[], pay: PaySettings, earlier: Line[]): Account[] {
  const usual = usualTime(workers)
  const linesOf = new Map<string, Line[]>()
  for (const line of earlier) linesOf.set(line.id, [...(linesOf.get(line.id) ?? []), line])
  return workers.map((worker) => {
    const claim = claimOf(worker, pay, usual)
    const [reward, bonus] = [claim === 'reward' ? pay.reward : 0, bonusOf(worker, claim, pay, usual)]
    const lines = linesOf.get(worker.id) ?? []
    const paid = sum(lines.map(amountOf))
    // A service pays the reward whole and once. Whatever else is missing, as after a raise, can only be a bonus.
    const approves = claim === 'reward' && lines.every((line) => line.reward === null)
    const rest = Math.max(0, (approves ? bonus : reward + bonus) - paid)
    const due = approves || rest > 0 ? { reward: approves ? reward : null, bonus: rest } : null
    const hourly = claim === 'reward' ? perHour(reward, worker.totalSeconds) : null
    const excess = Math.max(0, paid + (due ? amountOf(due) : 0) - reward - bonus)
    return { claim, hourly, reward, bonus, paid, excess, due }
  })
}
