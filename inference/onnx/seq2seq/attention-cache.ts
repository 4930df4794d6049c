export interface CacheShape {
  sources: number
  /** Rows per source. */
  width: number
  heads: number
  headSize: number
  /** A key and a value tensor per layer. */
  tensors: number
}

/** The distance of a slot that a row must not see. */
export const HIDDEN = -1

const GROWTH = 8

/**
 * The keys and values of the tokens decoded so far, as [source][head][slot][headSize] per tensor.
 *
 * The rows of a source share one pool of slots, and each row remembers the slots of its own tokens. Beams mostly
 * have the same past, so it is stored and read once, and nothing is copied when beams change places.
 */
export class AttentionCache {
  tensors: Float32Array[]
  slots = GROWTH
  /** [source][row]: the slots of that row's tokens, oldest first. */
  private paths: number[][][]

  constructor(private readonly shape: CacheShape) {
    this.paths = Array.from({ length: shape.sources }, () => Array.from({ length: shape.width }, () => []))
    this.tensors = Array.from({ length: shape.tensors }, () => this.allocate(this.slots))
  }

  /**
   * Moves on by one token. `fresh` holds the last step's keys and values as [source][head][row][headSize].
   * Only those of rows that are some row's parent are kept, in slots that no surviving row uses.
   */
  extend(parents: number[][], fresh: Float32Array[]): void {
    parents.forEach((ofSource, source) => {
      const old = this.paths[source]
      const used = new Set(ofSource.flatMap((parent) => old[parent]))
      const extended: number[][] = []
      let slot = 0
      for (const parent of new Set(ofSource)) {
        while (used.has(slot)) slot++
        if (slot === this.slots) this.grow()
        this.store(source, parent, slot, fresh)
        extended[parent] = [...old[parent], slot++]
      }
      this.paths[source] = ofSource.map((parent) => extended[parent])
    })
  }

  /** Forgets a source. The last one takes its place, so that the tensors stay dense. */
  remove(source: number): void {
    this.tensors = this.tensors.map((tensor) => replaceByLast(tensor, source, this.paths.length))
    this.paths[source] = this.paths[this.paths.length - 1]
    this.paths.pop()
  }

  /** [source][row][1 + slot]: how many tokens ago the row read that slot. Column 0 is the token being read now. */
  distances(farthest: number): Int32Array {
    const rows = this.paths.flat()
    const distances = new Int32Array(rows.length * (1 + this.slots)).fill(HIDDEN)
    rows.forEach((path, row) => {
      const start = row * (1 + this.slots)
      distances[start] = 0
      path.forEach((slot, at) => (distances[start + 1 + slot] = Math.min(path.length - at, farthest)))
    })
    return distances
  }

  private allocate(slots: number): Float32Array {
    return new Float32Array(this.paths.length * this.shape.heads * slots * this.shape.headSize)
  }

  private store(source: number, row: number, slot: number, fresh: Float32Array[]): void {
    const { heads, headSize, width } = this.shape
    this.tensors.forEach((tensor, index) => {
      for (let head = source * heads; head < (source + 1) * heads; head++) {
        const from = (head * width + row) * headSize
        tensor.set(fresh[index].subarray(from, from + headSize), (head * this.slots + slot) * headSize)
      }
    })
  }

  private grow(): void {
    // By a share of the size once that is more, so that copying stays linear in the length of a long output.
    const slots = this.slots + Math.max(GROWTH, Math.floor(this.slots / 4))
    const [oldHead, newHead] = [this.slots, slots].map((count) => count * this.shape.headSize)
    this.tensors = this.tensors.map((old) => {
      const grown = this.allocate(slots)
      for (let head = 0; head * oldHead < old.length; head++) {
        grown.set(old.subarray(head * oldHead, (head + 1) * oldHead), head * newHead)
      }
      return grown
    })
    this.slots = slots
  }
}

/** Drops one of a tensor's `count` outermost parts in place, by moving the last part over it. */
export function replaceByLast(tensor: Float32Array, part: number, count: number): Float32Array {
  const size = tensor.length / count
  return tensor.copyWithin(part * size, tensor.length - size).subarray(0, tensor.length - size)
}
