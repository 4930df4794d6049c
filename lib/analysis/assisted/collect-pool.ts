import type { Evaluation } from '../../ratings/evaluation'
import { scoredPool, type ScoredPool } from '../../stats/assisted/scored-pool'

export interface CollectedPool {
  pool: ScoredPool
  /** The pool's systems, by their number. */
  systems: string[]
  /** Per source of the pool, its chance of being drawn if it was drawn, and else 1. */
  chance: Float64Array
  /** The pool's row for a unit of the evaluation as one of its systems' output. */
  rowOf(unit: number, system: string): number | undefined
}

/** The given systems' outputs that are `rated` or have one of the scores, from the units and from their pool. */
export function collectPool(
  evaluation: Evaluation,
  scores: string[],
  systems: string[],
  rated: Set<number>,
): CollectedPool {
  const numbers = new Map(systems.map((system, number) => [system, number]))
  const sources = new Map<string, number>()
  const [source, system, chance]: number[][] = [[], [], []]
  const rows = new Map<number, number>()
  const parts = [evaluation, ...(evaluation.pool ? [evaluation.pool] : [])].map(({ units, metrics }, inPool) => {
    const columns = scores.map((score) => metrics.find(({ name }) => name === score)?.values)
    const kept: number[] = []
    units.forEach((unit, at) => {
      if (!columns.some((values) => Number.isFinite(values?.[at])) && (inPool || !rated.has(at))) return
      for (const name of unit.systems) {
        const number = numbers.get(name)
        if (number === undefined) continue
        const own = sources.get(unit.item) ?? sources.size
        sources.set(unit.item, own)
        chance[own] ??= unit.chance ?? 1
        if (!inPool) rows.set(at * systems.length + number, source.length)
        source.push(own)
        system.push(number)
        kept.push(at)
      }
    })
    return { columns, kept }
  })

  const values = scores.map((_, score) => {
    const column = new Float64Array(source.length)
    let row = 0
    for (const { columns, kept } of parts) for (const unit of kept) column[row++] = columns[score]?.[unit] ?? NaN
    return column
  })
  const outputs = {
    sources: sources.size,
    systems: systems.length,
    source: new Int32Array(source),
    system: new Int32Array(system),
  }
  return {
    pool: scoredPool(outputs, values),
    systems,
    chance: new Float64Array(chance),
    rowOf: (unit, name) => (numbers.has(name) ? rows.get(unit * systems.length + numbers.get(name)!) : undefined),
  }
}
