import { refuseFlood, type Match, type SearchProgress } from './matches'
import { cosineOf, vectorCount, type Vectors } from './vectors'

const BLOCK = 128
/** Stored vectors are of unit length only to about this. */
const SLACK = 1e-4

/** Whether two vectors' squared distance stays within `limit`. Most are too far apart after a tenth of their numbers. */
function isNear(data: Float32Array, a: number, b: number, dimensions: number, limit: number): boolean {
  let distance = 0
  for (const end = a + dimensions - 3; a < end; a += 4, b += 4) {
    const w = data[a] - data[b]
    const x = data[a + 1] - data[b + 1]
    const y = data[a + 2] - data[b + 2]
    const z = data[a + 3] - data[b + 3]
    distance += w * w + x * x + (y * y + z * z)
    if (distance > limit) return false
  }
  return true
}

/** Every pair at or above the threshold. For unit vectors, that is a squared distance of at most 2 - 2 * threshold. */
export async function exactSearch(vectors: Vectors, threshold: number, onProgress: SearchProgress): Promise<Match[]> {
  const { data, dimensions } = vectors
  const count = vectorCount(vectors)
  const limit = 2 - 2 * threshold + SLACK
  const matches: Match[] = []
  // A block of vectors stays in the processor's cache while all earlier ones pass by.
  for (let start = 0; start < count; start += BLOCK) {
    const end = Math.min(count, start + BLOCK)
    for (let first = 0; first < end; first++) {
      for (let second = Math.max(start, first + 1); second < end; second++) {
        if (!isNear(data, first * dimensions, second * dimensions, dimensions, limit)) continue
        const cosine = cosineOf(vectors, first, second)
        if (cosine >= threshold) matches.push({ first, second, cosine })
      }
      refuseFlood(matches.length, threshold)
    }
    await onProgress((end / count) ** 2)
  }
  return matches
}
