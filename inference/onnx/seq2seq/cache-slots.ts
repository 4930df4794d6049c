/** The distance of a slot that a row must not see. */
const HIDDEN = -1

const GROWTH = 8

/** A row's latest key and value go into a slot of its source. */
export interface Write {
  source: number
  row: number
  slot: number
}

/** Drops one item of a list in place, by moving the last one over it. */
export function dropItem(list: unknown[], place: number): void {
  list[place] = list[list.length - 1]
  list.pop()
}

/**
 * Where the keys and values of the tokens decoded so far lie, in tensors of the shape [source][head][slot][headSize].
 *
 * The rows of a source share one pool of slots, and each row remembers the slots of its own tokens. Beams mostly
 * have the same past, so it is stored and read once, and nothing is copied when beams change places.
 */
export class CacheSlots {
  /** How many slots each source has. */
  count = GROWTH
  /** [source][row]: the slots of that row's tokens, oldest first. */
  private readonly paths: number[][][]

  constructor(sources: number, width: number) {
    this.paths = Array.from({ length: sources }, () => Array.from({ length: width }, () => []))
  }

  /**
   * Moves on by one token, but for the rows that stay. Only rows that are some row's parent are kept, in slots that no
   * surviving row uses.
   */
  extend(parents: number[][], stays: (boolean | undefined)[][] = []): Write[] {
    const writes: Write[] = []
    parents.forEach((ofSource, source) => {
      const old = this.paths[source]
      const used = new Set(ofSource.flatMap((parent) => old[parent]))
      const extended: number[][] = []
      let slot = 0
      for (const parent of new Set(ofSource)) {
        while (used.has(slot)) slot++
        // By a share of the size once that is more, so that copying stays linear in the length of a long output.
        if (slot === this.count) this.count += Math.max(GROWTH, Math.floor(this.count / 4))
        writes.push({ source, row: parent, slot })
        extended[parent] = [...old[parent], slot++]
      }
      this.paths[source] = ofSource.map((parent, row) => (stays[source]?.[row] ? old : extended)[parent])
    })
    return writes
  }

  /** Forgets a source. The last one takes its place, so that the tensors stay dense. */
  remove(source: number): void {
    dropItem(this.paths, source)
  }

  /** [source][row][1 + slot]: how many tokens ago the row read that slot. Column 0 is the token being read now. */
  distances(farthest: number): Int32Array {
    const rows = this.paths.flat()
    const distances = new Int32Array(rows.length * (1 + this.count)).fill(HIDDEN)
    rows.forEach((path, row) => {
      const start = row * (1 + this.count)
      distances[start] = 0
      path.forEach((slot, at) => (distances[start + 1 + slot] = Math.min(path.length - at, farthest)))
    })
    return distances
  }
}
