import type { Panel } from './panel'

/** How many sources have a unit with two ratings or more. Only they say anything about agreement. */
export function pairableSources({ source, firstRating }: Panel): number {
  return new Set(source.filter((_, unit) => firstRating[unit + 1] - firstRating[unit] > 1)).size
}
