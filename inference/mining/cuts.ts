import type { FunnelStep } from './funnel'

/** A range of one score that a pair must lie in. Both ends are included, and a missing end is open. */
export type Cut = { metric: string; min?: number; max?: number }

export type Scores = Record<string, number | null | undefined>

/** A pair without the score fails the cut, since nothing shows that it is in range. */
export function passesCut(score: number | null | undefined, { min = -Infinity, max = Infinity }: Cut): boolean {
  return typeof score === 'number' && score >= min && score <= max
}

export const passesCuts = (scores: Scores, cuts: Cut[]): boolean =>
  cuts.every((cut) => passesCut(scores[cut.metric], cut))

export function describeCut({ metric, min, max }: Cut): string {
  if (min !== undefined && max !== undefined) return `${metric} from ${min} to ${max}`
  if (min !== undefined) return `${metric} at least ${min}`
  return max === undefined ? `${metric} known` : `${metric} at most ${max}`
}

export function cutStep(cut: Cut, before: number, left: number): FunnelStep {
  const ends = [cut.min !== undefined && `below ${cut.min}`, cut.max !== undefined && `above ${cut.max}`]
  const label = `With ${cut.metric} ${ends.filter(Boolean).join(' or ') || 'missing'}`
  return { stage: 'cut', label, unit: 'pairs', removed: before - left, left }
}

/** The pairs that pass every cut, and a step of the funnel for each cut. */
export function applyCuts<Pair>(pairs: Pair[], cuts: Cut[], scoresOf: (pair: Pair) => Scores) {
  const funnel = cuts.map((cut) => {
    const before = pairs.length
    pairs = pairs.filter((pair) => passesCut(scoresOf(pair)[cut.metric], cut))
    return cutStep(cut, before, pairs.length)
  })
  return { pairs, funnel }
}

/** A cut as addresses and the API write it: `cosine:0.9..1`. */
export const formatRange = ({ metric, min, max }: Cut): string => `${metric}:${min ?? ''}..${max ?? ''}`

/** Reads `METRIC:MIN..MAX` or `METRIC=MIN..MAX`, where either end may be missing. */
export function parseRange(text: string): Cut | undefined {
  const [, metric, ...ends] = /^([^:=]+)[:=](-?\d*\.?\d+(?:e-?\d+)?)?\.\.(-?\d*\.?\d+(?:e-?\d+)?)?$/.exec(text) ?? []
  const [min, max] = ends.map((end) => (end === undefined ? undefined : Number(end)))
  return metric ? { metric, min, max } : undefined
}

/** One cut per metric, which keeps what all the given ones keep. */
export function mergeCuts(cuts: Cut[]): Cut[] {
  const tighter = (pick: typeof Math.min, a?: number, b?: number) =>
    a === undefined || b === undefined ? (a ?? b) : pick(a, b)
  const merged = new Map<string, Cut>()
  for (const { metric, min, max } of cuts) {
    const known = merged.get(metric)
    merged.set(metric, { metric, min: tighter(Math.max, known?.min, min), max: tighter(Math.min, known?.max, max) })
  }
  return [...merged.values()]
}
