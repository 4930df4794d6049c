import { sample } from 'simple-statistics'
import { seededRandom } from '@/core/random'
import type { Evaluation, MetricColumn, Unit } from '../../ratings/evaluation'
import { metricColumn } from '../../ratings/metric-column'
import { allot } from '../../studies/allot'
import { meanRaters } from '../../studies/saving-fields'

export interface Replay {
  design: Omit<Parameters<typeof allot>[1], 'seed'>
  /** The ratings that each system gets on each criterion. */
  budget: number
  /** Sources, the rated ones among them. */
  pool: number
  seed: number
}

/**
 * Makes studies out of finished ratings, in which each rater of a source rated all its outputs. Sources are drawn with
 * replacement into a pool. The first of them get as many of their real raters as the design allots.
 */
export function replayer(whole: Evaluation): (replay: Replay) => Evaluation {
  const byItem = new Map<string, { units: number[]; rowsOf: Map<number, number[]> }>()
  whole.units.forEach(({ item }, unit) => {
    if (!byItem.has(item)) byItem.set(item, { units: [], rowsOf: new Map() })
    byItem.get(item)!.units.push(unit)
  })
  whole.ratings.unit.forEach((unit, row) => {
    const [{ rowsOf }, rater] = [byItem.get(whole.units[unit].item)!, whole.ratings.rater[row]]
    ;(rowsOf.get(rater) ?? rowsOf.set(rater, []).get(rater)!).push(row)
  })
  const sources = [...byItem.values()]

  return ({ design, budget, pool, seed }) => {
    const random = seededRandom('replay', seed)
    const drawn = Array.from({ length: pool }, () => sources[Math.floor(random() * sources.length)])
    const allotted = allot(Math.floor(budget / meanRaters(design)), { ...design, seed })
    const [rated, unrated] = [0, 1].map(() => ({ units: [] as Unit[], copied: [] as number[] }))
    const [rows, unitOfRow]: number[][] = [[], []]
    drawn.forEach(({ units, rowsOf }, place) => {
      const [item, allotment] = [String(place).padStart(8, '0'), allotted.at(place)]
      for (const row of allotment ? sample([...rowsOf.values()], allotment.raters, random).flat() : []) {
        rows.push(row)
        unitOfRow.push(rated.units.length + whole.ratings.unit[row] - units[0])
      }
      const part = allotment ? rated : unrated
      for (const unit of units) part.units.push({ item, systems: whole.units[unit].systems, round: allotment?.round })
      part.copied.push(...units)
    })
    const [own, pooled] = [rated, unrated].map(({ units, copied }) => ({
      units,
      metrics: whole.metrics.map(({ name, values }) => {
        const column = metricColumn(name, copied.length)
        for (let at = 0; at < copied.length; at++) column.values[at] = values[copied[at]]
        return column
      }),
    }))
    const { criterion, rater, score } = whole.ratings
    const ratings = {
      criterion: Int32Array.from(rows, (row) => criterion[row]),
      rater: Int32Array.from(rows, (row) => rater[row]),
      unit: Int32Array.from(unitOfRow),
      score: Float64Array.from(rows, (row) => score[row]),
      detail: [],
    }
    return { ...whole, ...own, ratings, pool: pooled }
  }
}

/** The evaluation with one more score, which `score` makes from the scores that a text has. */
export function withJudge(
  evaluation: Evaluation,
  name: string,
  score: (unit: Unit, scoreOf: (metric: string) => number) => number,
): Evaluation {
  const add = <Part extends { units: Unit[]; metrics: MetricColumn[] }>(part: Part): Part => {
    const column = metricColumn(name, part.units.length)
    part.units.forEach((unit, at) => {
      column.values[at] = score(unit, (wanted) => part.metrics.find((metric) => metric.name === wanted)!.values[at])
    })
    return { ...part, metrics: [...part.metrics, column] }
  }
  return { ...add(evaluation), pool: evaluation.pool && add(evaluation.pool) }
}
