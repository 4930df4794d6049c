import type { TextPair } from '@/inference/metrics/metric'

/** Every platform shows one pair with its source, and asks these three questions on five points. */
export const criteria = ['LD', 'CS', 'OQ']
export const RATERS_PER_ITEM = 3

/** Submits the screen that a rater has and gets the next. Resolves to false when there is none. */
export type Step = () => Promise<boolean>

export interface Platform {
  name: string
  /** One per rater, each of whom has a first screen already. */
  raters: Step[]
  /** Counts, in the platform's own store, the answers and the screens with more than their number of raters. */
  stored(): Promise<{ answers: number; overfull: number }>
  stop(): Promise<void>
}

export interface Workload {
  pairs: TextPair[]
  raters: number
}
