import type { MetricColumn, Pool, Unit } from './evaluation'

export const MOST_POOLED = 2_000_000

export const poolKey = ({ item, systems, pair = '' }: Unit): string => `${item}\0${pair}\0${systems.join('\0')}`

/** The texts and columns of both pools. Where both have a score, that of `later` holds. */
export function mergePools(earlier: Pool | undefined, later: Pool | undefined): Pool | undefined {
  if (!earlier || !later) return earlier ?? later
  const units = [...new Map([...earlier.units, ...later.units].map((unit) => [poolKey(unit), unit])).values()]
  const places = new Map(units.map((unit, place) => [poolKey(unit), place]))
  const columns = new Map<string, MetricColumn>()
  for (const pool of [earlier, later]) {
    const placeOf = pool.units.map((unit) => places.get(poolKey(unit))!)
    for (const { values, ...info } of pool.metrics) {
      const column = columns.get(info.name) ?? { ...info, values: new Float64Array(units.length).fill(NaN) }
      values.forEach((value, unit) => Number.isNaN(value) || (column.values[placeOf[unit]] = value))
      columns.set(info.name, column)
    }
  }
  return { units, metrics: [...columns.values()] }
}

/** The pool without a column, and without any texts once no column is left. */
export function withoutPooled(pool: Pool | undefined, name: string): Pool | undefined {
  const metrics = pool?.metrics.filter((column) => column.name !== name)
  return pool && metrics?.length ? { ...pool, metrics } : undefined
}
