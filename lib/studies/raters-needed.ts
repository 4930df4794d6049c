import { meanRaters } from './saving-fields'
import type { Design } from './design'

/** The share of a rater's screens that are real screens, the rest being checks and repeats. */
export const realShare = ({ checkEvery, repeatEvery }: Design): number =>
  (1 - 1 / (checkEvery ?? Infinity)) * (1 - 1 / (repeatEvery ?? Infinity))

/** The fewest raters who can give every screen its ratings. */
export function ratersNeeded(design: Design, screens: number): number {
  const each = design.quota === null ? screens : design.quota * realShare(design)
  return Math.max(design.ratersPerItem, Math.ceil((screens * meanRaters(design)) / (each || 1)))
}
