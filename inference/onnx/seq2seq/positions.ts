import type { Graph, Value } from '../graph/graph'

/** 0, 1, 2, … for each column of `tokens`, as int32. */
export function positionsOf(g: Graph, tokens: Value): Value {
  const length = g.op('Gather', [g.op('Shape', [tokens]), g.ints(1)])
  return g.cast(g.op('Range', [g.ints(0), length, g.ints(1)]), 'int32')
}

/** T5 gives each near distance a bucket of its own, and far ones buckets that widen logarithmically. */
export function distanceBucket(distance: number, buckets: number, maxDistance: number): number {
  const exact = Math.floor(buckets / 2)
  if (distance < exact) return distance
  // The small addend keeps a distance that lies exactly on a boundary from being rounded into the bucket below.
  const far = (Math.log(distance / exact) / Math.log(maxDistance / exact)) * (buckets - exact) + 1e-9
  return Math.min(exact + Math.floor(far), buckets - 1)
}

/** Marian's fixed positions, [length, width]: sines in the first half of a row and cosines in the second. */
export function sinusoids(length: number, width: number): Float32Array {
  const half = Math.ceil(width / 2)
  return new Float32Array(length * width).map((_, at) => {
    const column = at % width
    const angle = Math.floor(at / width) / 10_000 ** ((2 * (column % half)) / width)
    return column < half ? Math.sin(angle) : Math.cos(angle)
  })
}
