/** All outputs that the ratings stand for, rated or not: a row per output, with sources and systems numbered from 0. */
export interface Outputs {
  sources: number
  systems: number
  source: Int32Array
  system: Int32Array
}

/** The outputs with what predictions are made from. */
export interface ScoredPool extends Outputs {
  scores: number
  /**
   * Three runs of `scores` columns: each score, its square, and its mean over the outputs of the same source. Within
   * each system a column averages 0, so a judge that favours one system gives the same columns as one that does not.
   */
  features: Float64Array[]
  /** Per score, 1 for the rows that have it. The others count as their system's average. */
  present: Uint8Array[]
}

/** In standard deviations. One wild perplexity must not decide a slope. */
const MOST_EXTREME = 4

/** Squares vary more than scores do, and matter less. At this size the ridge penalty holds them back harder. */
const SQUARE_SIZE = 0.3

/** Subtracts each system's mean, in place. Rows without the score become 0. */
function centre(values: Float64Array, present: Uint8Array, { system, systems }: Outputs): Float64Array {
  const [sums, sizes] = [new Float64Array(systems), new Float64Array(systems)]
  for (let row = 0; row < values.length; row++) {
    if (!present[row]) continue
    sums[system[row]] += values[row]
    sizes[system[row]]++
  }
  for (let row = 0; row < values.length; row++) {
    values[row] = present[row] ? values[row] - sums[system[row]] / sizes[system[row]] : 0
  }
  return values
}

function featuresOf(scores: Float64Array, present: Uint8Array, outputs: Outputs): Float64Array[] {
  const { source, sources } = outputs
  const rows = scores.length
  const own = centre(scores.slice(), present, outputs)
  let [squares, size, largest] = [0, 0, 0]
  for (let row = 0; row < rows; row++) {
    if (!present[row]) continue
    squares += own[row] ** 2
    largest = Math.max(largest, Math.abs(scores[row]))
    size++
  }
  const spread = Math.sqrt(squares / size)
  // What is left of a score that never varies is rounding error.
  const factor = spread > 1e-9 * largest ? 1 / spread : 0

  const [square, ofSource] = [new Float64Array(rows), new Float64Array(rows)]
  const [sums, sizes] = [new Float64Array(sources), new Float64Array(sources)]
  for (let row = 0; row < rows; row++) {
    own[row] = Math.max(-MOST_EXTREME, Math.min(MOST_EXTREME, own[row] * factor))
    square[row] = SQUARE_SIZE * own[row] ** 2
    sums[source[row]] += own[row]
    sizes[source[row]] += present[row]
  }
  for (let row = 0; row < rows; row++) ofSource[row] = sums[source[row]] / sizes[source[row]]
  return [own, square, ofSource].map((column) => centre(column, present, outputs))
}

/** `scores` holds a column per score, with NaN where an output has none. */
export function scoredPool(outputs: Outputs, scores: Float64Array[]): ScoredPool {
  const present = scores.map((column) => {
    const has = new Uint8Array(column.length)
    for (let row = 0; row < column.length; row++) has[row] = Number(Number.isFinite(column[row]))
    return has
  })
  const columns = scores.map((column, at) => featuresOf(column, present[at], outputs))
  const features = [0, 1, 2].flatMap((run) => columns.map((own) => own[run]))
  return { ...outputs, scores: scores.length, features, present }
}
