import type { Interval } from '../../stats/estimate'
import type { ScaleReport } from '../report'

/** How far the estimates of many studies lie from the truth, and how often their intervals hold it. */
export class Errors {
  private squares = 0
  private covered = 0
  private n = 0

  add(estimate: number, ci: Interval | null, truth: number): void {
    this.squares += (estimate - truth) ** 2
    this.covered += Number(ci !== null && ci[0] <= truth && truth <= ci[1])
    this.n++
  }

  get meanSquare(): number {
    return this.squares / this.n
  }

  get coverage(): number {
    return this.covered / this.n
  }
}

/** The errors of one criterion's means and differences, plain and assisted. `truth` has the true means. */
export class CriterionErrors {
  readonly plain = { means: new Errors(), differences: new Errors() }
  readonly assisted = { means: new Errors(), differences: new Errors() }
  private readonly means: Map<string, number>

  constructor(truth: ScaleReport) {
    this.means = new Map(truth.systems.map(({ system, mean }) => [system, mean]))
  }

  add({ systems, comparisons }: ScaleReport): void {
    for (const { system, mean, ci, assisted } of systems) {
      this.plain.means.add(mean, ci, this.means.get(system)!)
      this.assisted.means.add(assisted!.mean, assisted!.ci, this.means.get(system)!)
    }
    for (const { a, b, difference, ci, assisted } of comparisons) {
      const truth = this.means.get(a)! - this.means.get(b)!
      this.plain.differences.add(difference, ci, truth)
      this.assisted.differences.add(assisted!.difference, assisted!.ci, truth)
    }
  }
}
