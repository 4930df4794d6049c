import { ParaPanelError } from '@/core/error'

/** Two sentences by their positions, the earlier one first. */
export interface Match {
  first: number
  second: number
  cosine: number
}

/** Called between short stretches of work, with the share that is done. Throwing from it stops the search. */
export type SearchProgress = (share: number) => void | Promise<void>

/** Pairs grow with the square of the corpus as the threshold falls, and would fill any memory. */
const MOST_MATCHES = 3_000_000

export function refuseFlood(found: number, threshold: number): void {
  if (found <= MOST_MATCHES) return
  const most = MOST_MATCHES.toLocaleString('en')
  throw new ParaPanelError(
    'too-large',
    `Over ${most} pairs have a cosine of ${threshold} or more. Raise the threshold.`,
  )
}
