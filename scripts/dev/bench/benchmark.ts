import type { Samples } from './samples'

export interface BenchContext {
  size: number
  /** Both sides may use this many. */
  threads: number
  /** A scratch folder that both sides can read, for input that does not suit JSON. */
  folder: string
}

/** One piece of work that ParaPanel and a Python peer both do, each in a fresh process. */
export interface Benchmark<Input = unknown, Result = unknown> {
  name: string
  /** The work and its input. Say so if the input is synthetic. */
  description: string
  /** The default size, and what it counts. */
  size: number
  unit: string
  /** `script` lies in `peers/` and defines `load(input, context)`, the counterpart of `load` below. */
  peer: { name: string; script: string }
  /** The ratio of speeds that we aim for. */
  target?: number
  /** Makes the input, which both sides get as JSON. */
  input(context: BenchContext & { samples: Samples }): Promise<Input>
  /** Loads and warms up, untimed, and returns the work to time. Import heavy modules in here. */
  load(input: Input, context: BenchContext): Promise<() => Promise<Result>>
  /** Whether the two results agree, and a few words on how closely. */
  compare(ours: Result, peer: Result): Comparison
  /** A further measurement of ParaPanel alone, in words. */
  remark?(context: BenchContext): Promise<string>
}

export interface Comparison {
  agree: boolean
  summary: string
}

/** A `compare` for lists of numbers. */
export const within =
  (tolerance: number, { relative = false } = {}) =>
  (ours: (number | null)[], peer: (number | null)[]): Comparison => {
    if (ours.length !== peer.length) return { agree: false, summary: `${ours.length} values against ${peer.length}` }
    const largest = ours.reduce<number>((most, value, index) => {
      const other = peer[index]
      if (value === null || other === null) return value === other ? most : Infinity
      return Math.max(most, Math.abs(value - other) / (relative ? Math.abs(other) : 1))
    }, 0)
    return {
      agree: largest <= tolerance,
      summary: `largest ${relative ? 'relative ' : ''}difference ${largest.toExponential(1)}`,
    }
  }
