import { z } from 'zod'
import type { Design } from '../studies/design'

export const outcomeSchema = z
  .enum(['invited', 'working', 'completed', 'left', 'screened-out', 'turned-away'])
  .describe('What became of someone. Only `working` and `completed` take a place.')
export type Outcome = z.output<typeof outcomeSchema>

export const endingSchema = z
  .enum([
    'completed',
    'failed-practice',
    'skipped-all',
    'full',
    'link-closed',
    'study-closed',
    'not-eligible',
    'declined',
    'place-lost',
  ])
  .describe('How someone’s part ended, which is what their last page told them.')
export type Ending = z.output<typeof endingSchema>

export const OUTCOME_OF: Record<Ending, Outcome> = {
  completed: 'completed',
  'failed-practice': 'screened-out',
  'skipped-all': 'screened-out',
  full: 'turned-away',
  'link-closed': 'turned-away',
  'study-closed': 'turned-away',
  'not-eligible': 'turned-away',
  declined: 'left',
  'place-lost': 'left',
}

/** Whoever has not been heard from since this time has left, until they come back. Their screen is free by then too. */
export const presentSince = ({ leaseMinutes }: Pick<Design, 'leaseMinutes'>, now: Date): Date =>
  new Date(now.getTime() - leaseMinutes * 60_000)
