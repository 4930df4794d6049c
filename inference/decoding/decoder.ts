/** The tokens that steer generation, from a checkpoint's configuration. */
export interface SpecialTokens {
  /** What the decoder reads first. It is not part of the output. */
  start: number
  end: number
  /** BART begins every output with this token. */
  forcedFirst?: number
  banned?: number[]
}

/** One output in the making. */
export interface Row {
  /** The token to read now. */
  token: number
  /** The row of the same source, in the step before, that this one continues. */
  parent: number
  /** The token is the parent's own, read again in the same place, so that an output can wait. Only T5 heeds it. */
  stays?: boolean
  /** For each token of the source, whether this row may not attend to it. Only some models heed it. */
  hidden?: boolean[]
}

export interface Choice {
  token: number
  logProbability: number
}

/** A batch that is being decoded. It holds the cached keys and values. */
export interface Decoding {
  /**
   * Reads one token per row and gives the `count` likeliest next tokens of each, best first, as [source][row][rank].
   * `source` is an index into the batch. A source that is left out is finished and does not come back.
   */
  step(active: { source: number; rows: Row[] }[], count: number): Promise<Choice[][][]>
  /** Frees what the batch holds on a device. */
  close?(): void
}

/** What `decode` needs of a model. `Source` is whatever its encoder reads. */
export interface Decoder<Source> {
  special: SpecialTokens
  /** Hands `run` the indices of as many sources at a time as suit the device, and gives its results in order. */
  inBatches<Result>(sources: Source[], width: number, run: (batch: number[]) => Promise<Result[]>): Promise<Result[]>
  /** Encodes a batch. Every source will have `width` rows in every step. */
  start(sources: Source[], width: number): Promise<Decoding>
}
