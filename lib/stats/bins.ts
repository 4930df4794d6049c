import type { Interval } from './estimate'
import type { Panel } from './panel'

const MOST_SINGLE_POINTS = 11
const BINS = 10

/** So that no end comes out as 0.30000000000000004. */
const tidy = (value: number) => Number(value.toPrecision(12))

const isHalf = (point: number) => Number.isInteger(2 * point)

/**
 * Every point of a short scale, or about ten stretches of a long one. With decimals, neighbouring stretches share an
 * end, and a rating on it belongs to the upper one.
 */
export function binsOf({ scale: [min, max], decimals, score }: Panel): Interval[] {
  const span = max - min
  const every = (step: number) =>
    Array.from({ length: span / step + 1 }, (_, at): Interval => [min + at * step, min + at * step])
  if (!decimals || span === 0) {
    if (span < MOST_SINGLE_POINTS) return every(1)
    const edge = (bin: number) => min + Math.floor((bin * (span + 1)) / BINS)
    return Array.from({ length: BINS }, (_, bin) => [edge(bin), edge(bin + 1) - 1])
  }
  if (2 * span < MOST_SINGLE_POINTS && [min, max].every(isHalf) && score.every(isHalf)) return every(0.5)

  const power = 10 ** Math.floor(Math.log10(span / BINS))
  const width = [1, 2, 5, 10].map((round) => round * power).find((round) => tidy(round * BINS) >= tidy(span))!
  const edge = (bin: number) => Math.min(max, tidy(min + bin * width))
  return Array.from({ length: Math.ceil(tidy(span / width)) }, (_, bin) => [edge(bin), edge(bin + 1)])
}

export const binOf = (bins: Interval[], rating: number): number =>
  Math.max(
    0,
    bins.findLastIndex(([low]) => rating >= low),
  )
