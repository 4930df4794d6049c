import { shuffle } from 'simple-statistics'
import { seededRandom } from '@/core/random'
import type { Design } from './design'

/** How many raters each screen of a source gets, and in which round. */
export interface Allotment {
  raters: number
  round: number
}

type Allotting = Pick<Design, 'seed' | 'ratersPerItem' | 'lean'> & { rounds?: { count: number } }

/** How many sources get several raters. The small term keeps 20 × 0.15 from coming out just above a whole number. */
export const sharedAmong = (sources: number, share: number): number => Math.ceil(sources * share - 1e-9)

/**
 * For each source of a sample. Both choices are random, so every round and the sources with several raters are each a
 * fair sample. Rounds are equally large, and have equally many sources with several raters. An extension
 * says how many sources came `before`, so that the whole sample keeps its share.
 */
export function allot(sources: number, { seed, ratersPerItem, lean, rounds }: Allotting, before = 0): Allotment[] {
  const places = Array.from({ length: sources }, (_, place) => place)
  const sharedUpTo = (place: number): number => sharedAmong(before + place, lean?.share ?? 1)
  return shuffle(places, seededRandom('allotment', seed)).map((place) => ({
    raters: sharedUpTo(place + 1) > sharedUpTo(place) ? ratersPerItem : 1,
    round: 1 + Math.floor((place * (rounds?.count ?? 1)) / sources),
  }))
}
