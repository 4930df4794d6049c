/** A metric as a column of the table of automatic scores. */
export interface SheetMetric {
  name: string
  label: string
  more: 'higher' | 'lower'
  signature: string
  /** The system's score from summed counts, as for BLEU. Without it, the score is the mean. */
  pool?(sums: number[]): number
}

/** One system's scores. For each metric and source, the number of its scored outputs, and then their summed amounts. */
export type SheetRow = (number[] | undefined)[][]

/** The automatic scores of several systems, kept by source so that sources can be resampled. */
export class ScoreSheet {
  readonly systems = new Map<string, SheetRow>()
  /** The sources, scored as if they were outputs. */
  readonly unchanged: SheetRow
  private readonly places = new Map<string | number, number>()

  constructor(readonly metrics: SheetMetric[]) {
    this.unchanged = metrics.map(() => [])
  }

  get sources(): number {
    return this.places.size
  }

  /** The place of a source. Sources are numbered as they are first met. */
  place(source: string | number): number {
    if (!this.places.has(source)) this.places.set(source, this.places.size)
    return this.places.get(source)!
  }

  row(system: string): SheetRow {
    if (!this.systems.has(system))
      this.systems.set(
        system,
        this.metrics.map(() => []),
      )
    return this.systems.get(system)!
  }

  /** `amounts` are an output's counts if the metric pools them, and else its score alone. */
  add(row: SheetRow, metric: number, source: string | number, amounts: number[]): void {
    const at = this.place(source)
    const before = row[metric][at]
    row[metric][at] = before ? before.map((sum, part) => sum + (part === 0 ? 1 : amounts[part - 1])) : [1, ...amounts]
  }
}
