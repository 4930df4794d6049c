const BEAM = 25
const UNREACHABLE = 1 << 29

export interface Alignment {
  /** For each source word, the output word that it is matched with, or follows; -1 before the first. */
  partner: number[]
  sourceWrong: boolean[]
  outputWrong: boolean[]
}

/**
 * TER's edit distance, which looks only at a band around the diagonal. Row i stands for the first i output words.
 *
 * The band depends on the two lengths alone, and a shift changes neither. So the table keeps the cost from the start to
 * each cell and from each cell to the end, and prices a shift by recomputing only the rows that it touches.
 */
export class BeamTable {
  /** Row i holds the columns from `first[i]` up to but not including `end[i]`, and column j lies at `base[i] + j`. */
  private readonly first: number[] = []
  private readonly end: number[] = []
  private readonly base: number[] = []
  private readonly forward: Int32Array
  private readonly backward: Int32Array
  private readonly trial: Int32Array
  private output: number[] = []

  constructor(
    private readonly source: number[],
    private readonly rows: number,
  ) {
    const ratio = source.length / rows
    const beam = ratio / 2 > BEAM ? Math.ceil(ratio / 2 + BEAM) : BEAM
    let cells = 0
    for (let i = 0; i <= rows; i++) {
      const diagonal = Math.floor(i * ratio)
      this.first[i] = Math.max(0, diagonal - beam)
      this.end[i] = i === 0 || i === rows ? source.length + 1 : Math.min(source.length + 1, diagonal + beam)
      this.base[i] = cells - this.first[i]
      cells += this.end[i] - this.first[i]
    }
    const memory = new Int32Array(3 * cells)
    this.forward = memory.subarray(0, cells)
    this.backward = memory.subarray(cells, 2 * cells)
    this.trial = memory.subarray(2 * cells)
    for (let j = 0; j <= source.length; j++) this.forward[j] = j
  }

  /** Fills the table for an order of the output's words, and returns its distance. */
  load(output: number[]): number {
    const { source, rows, forward, backward, base } = this
    this.output = output
    for (let i = 1; i <= rows; i++) this.fillRow(i, output[i - 1], forward, forward)
    for (let i = rows; i > 0; i--) {
      let right = i === rows ? -1 : UNREACHABLE
      for (let j = this.end[i] - 1; j >= this.first[i]; j--) {
        right++
        if (i < rows) {
          const diagonal = this.cell(backward, i + 1, j + 1) + (output[i] === source[j] ? 0 : 1)
          right = Math.min(right, diagonal, this.cell(backward, i + 1, j) + 1)
        }
        backward[base[i] + j] = right
      }
    }
    return forward[base[rows] + source.length]
  }

  /** The distance if the loaded output's words from `start` on were replaced by as many others. */
  distanceWith(start: number, words: number[]): number {
    const { trial, backward } = this
    for (let k = 0; k < words.length; k++) this.fillRow(start + k + 1, words[k], k === 0 ? this.forward : trial, trial)
    const row = start + words.length
    let best = UNREACHABLE
    for (let at = this.base[row] + this.first[row]; at < this.base[row] + this.end[row]; at++) {
      best = Math.min(best, trial[at] + backward[at])
    }
    return best
  }

  /** The cheapest path. Ties go as in tercom: a match or substitution first, then dropping an output word. */
  align(): Alignment {
    const { source, output, forward } = this
    const partner = source.map(() => -1)
    const sourceWrong = source.map(() => true)
    const outputWrong = output.map(() => true)
    for (let i = output.length, j = source.length; i > 0 && j > 0;) {
      const here = this.cell(forward, i, j)
      const wrong = output[i - 1] !== source[j - 1]
      if (here === this.cell(forward, i - 1, j - 1) + Number(wrong)) {
        partner[--j] = --i
        sourceWrong[j] = outputWrong[i] = wrong
      } else if (here === this.cell(forward, i - 1, j) + 1) i--
      else partner[--j] = i - 1
    }
    return { partner, sourceWrong, outputWrong }
  }

  private cell(table: Int32Array, i: number, j: number): number {
    return j >= this.first[i] && j < this.end[i] ? table[this.base[i] + j] : UNREACHABLE
  }

  private fillRow(i: number, word: number, from: Int32Array, into: Int32Array): void {
    const { source } = this
    const above = this.base[i - 1]
    const aboveEnd = this.end[i - 1]
    const here = this.base[i]
    const end = this.end[i]
    let j = this.first[i]
    let diagonal = this.cell(from, i - 1, j - 1)
    let left = UNREACHABLE
    if (j === 0) into[here + j++] = left = (diagonal = from[above]) + 1
    for (; j < end; j++) {
      const up = j < aboveEnd ? from[above + j] : UNREACHABLE
      left = Math.min(diagonal + (word === source[j - 1] ? 0 : 1), up + 1, left + 1)
      into[here + j] = left
      diagonal = up
    }
  }
}
