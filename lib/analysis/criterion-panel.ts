import type { AnalysisOptions } from '../ratings/analysis-options'
import { asScale } from '../ratings/as-scale'
import { byName, type Evaluation } from '../ratings/evaluation'
import { normalize } from '../stats/normalize'
import { buildPanel, type Panel } from '../stats/panel'
import { unitMeans } from '../stats/unit-means'

/** One criterion's ratings, ready for statistics. */
export interface CriterionPanel {
  panel: Panel
  /** Means and differences keep their sign. Only what counts as best, or as a win, follows this. */
  lowerIsBetter?: boolean
  /** Per unit of the panel, its mean rating after normalising. */
  means: Float64Array
  /** Per source of the panel, one over its chance of being drawn. Absent where the chances were equal. */
  sourceWeights?: Float64Array
  /** Every system with a rating, by name. */
  systems: string[]
  /** One row per system and unit. A unit that two systems share has two rows. */
  outputs: { unit: Int32Array; system: Int32Array }
}

/** Part of an evaluation. The ends of a scale and each rater's z-scores stay those of the whole. */
export type Slice = Evaluation & { whole?: Evaluation }

/** The one place that leaves out excluded raters' ratings. */
export function counts(
  { raters, ratings }: Evaluation,
  options: Pick<AnalysisOptions, 'excluded'>,
): (row: number) => boolean {
  return (row) => options.excluded === 'include' || raters[ratings.rater[row]].excluded === undefined
}

function ratedPanel(evaluation: Slice, criterion: number, options: AnalysisOptions): Panel {
  const { units, ratings } = evaluation
  const counted = counts(evaluation, options)
  const rows = ratings.unit.map((_, row) => row).filter((row) => ratings.criterion[row] === criterion && counted(row))
  const column = (values: Int32Array) => rows.map((row) => values[row])
  const sourceOfUnit = new Int32Array(units.length)
  for (let unit = 1; unit < units.length; unit++) {
    sourceOfUnit[unit] = sourceOfUnit[unit - 1] + Number(units[unit].item !== units[unit - 1].item)
  }
  const columns = {
    unit: column(ratings.unit),
    rater: column(ratings.rater),
    score: Float64Array.from(rows, (row) => ratings.score[row]),
  }
  const { min, max, decimals } = asScale(evaluation.whole ?? evaluation, criterion)
  return buildPanel(columns, sourceOfUnit, [min, max], Boolean(decimals))
}

export function criterionPanel(evaluation: Slice, criterion: number, options: AnalysisOptions): CriterionPanel {
  const { units, whole } = evaluation
  const { lowerIsBetter } = asScale(evaluation, criterion)
  const habits = whole && options.normalize === 'z' ? ratedPanel(whole, criterion, options) : undefined
  const panel = normalize(ratedPanel(evaluation, criterion, options), options.normalize, habits)

  const named = Array.from(panel.unitId, (id) => units[id].systems)
  const systems = [...new Set(named.flat())].sort(byName)
  const numbers = new Map(systems.map((system, number) => [system, number]))
  const outputs = {
    unit: new Int32Array(named.flatMap((own, unit) => own.map(() => unit))),
    system: new Int32Array(named.flatMap((own) => own.map((system) => numbers.get(system)!))),
  }
  const chances = Array.from(panel.firstUnit.subarray(0, -1), (unit) => units[panel.unitId[unit]].chance)
  const sourceWeights = chances.some(Boolean) ? Float64Array.from(chances, (chance) => 1 / (chance ?? 1)) : undefined
  return { panel, lowerIsBetter, means: unitMeans(panel), sourceWeights, systems, outputs }
}
