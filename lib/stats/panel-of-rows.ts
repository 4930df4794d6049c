import { buildPanel, type Panel, type Scale } from './panel'

export interface NamedRating {
  /** Units with the same source are resampled together. Without one, each unit is its own source. */
  source?: string
  unit: string
  rater: string
  score: number
}

/** A panel from named ratings of one criterion. `raters[i]` is the name of the panel's rater i. */
export function panelOfRows(rows: NamedRating[], scale: Scale): { panel: Panel; raters: string[] } {
  const numbered = (names: string[]) => new Map([...new Set(names)].sort().map((name, index) => [name, index]))
  const sources = numbered(rows.map((row) => row.source ?? row.unit))
  const units = numbered(rows.map((row) => row.unit))
  const raters = numbered(rows.map((row) => row.rater))
  const sourceOfUnit = new Int32Array(units.size)
  for (const row of rows) sourceOfUnit[units.get(row.unit)!] = sources.get(row.source ?? row.unit)!
  const columns = {
    unit: rows.map((row) => units.get(row.unit)!),
    rater: rows.map((row) => raters.get(row.rater)!),
    score: rows.map((row) => row.score),
  }
  return { panel: buildPanel(columns, sourceOfUnit, scale), raters: [...raters.keys()] }
}
