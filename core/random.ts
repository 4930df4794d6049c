import { createHash } from 'node:crypto'

/** A source of numbers in [0, 1) that depends only on the given parts: SFC32, seeded by their SHA-256. */
export function seededRandom(...parts: (string | number)[]): () => number {
  const digest = createHash('sha256').update(JSON.stringify(parts)).digest()
  let [a, b, c, d] = [0, 4, 8, 12].map((offset) => digest.readInt32LE(offset))
  return () => {
    const next = (a + b + d) | 0
    d = (d + 1) | 0
    a = b ^ (b >>> 9)
    b = (c + (c << 3)) | 0
    c = (((c << 21) | (c >>> 11)) + next) | 0
    return (next >>> 0) / 2 ** 32
  }
}
