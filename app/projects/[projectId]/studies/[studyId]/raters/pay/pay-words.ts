import type { Caution } from '@/lib/pay/get-pay'
import type { Service } from '@/lib/pay/pay-settings'
import type { Claim } from '@/lib/pay/reckon'

export const serviceNames: Record<Service, string> = { prolific: 'Prolific', mturk: 'MTurk', other: 'Some other way' }

/** Why someone gets nothing. */
export const noClaimWords: Record<Exclude<Claim, 'reward' | 'time'>, string> = {
  working: 'Not yet',
  'no-work': 'Did no work',
  member: 'Project member',
  simulated: 'Simulated',
  excluded: 'Excluded',
  'not-offered': 'Not paid',
  'no-rate': 'No rate yet',
}

export const cautionWords: Record<Caution, string> = {
  erased: 'their id has been erased',
  'personal-link': 'came by a personal link, not from the service',
  'odd-id': 'this cannot be an id of the service',
  'no-assignment': 'their assignment is not known',
  'not-prolific': 'does not look like a Prolific id',
  'long-break': 'total time includes a long break',
  'no-active-time': 'no active time, so the total is used',
  overpaid: 'was paid more than is now reckoned',
}

/** What to do with each of a payment's lists. */
export const listAdvice: Record<Service, { approve: string; bonuses: string }> = {
  prolific: {
    approve: 'Approve these participants in bulk on Prolific.',
    bonuses: 'Paste these into Prolific’s bulk bonus payment, and only once.',
  },
  mturk: {
    approve: 'Give each line to “aws mturk approve-assignment --cli-input-json”.',
    bonuses: 'Give each line to “aws mturk send-bonus --cli-input-json”.',
  },
  other: { approve: 'These people get the reward.', bonuses: 'These amounts come on top of any reward.' },
}

/** "12:05", or "1:02:05" from an hour on. Pay follows the seconds, so they are shown. */
export function clockTime(seconds: number | null | undefined): string {
  if (typeof seconds !== 'number') return '–'
  const whole = Math.round(seconds)
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60]
  const two = (part: number): string => String(part).padStart(2, '0')
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`
}
