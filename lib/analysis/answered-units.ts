import type { AnalysisOptions } from '../ratings/analysis-options'
import { byName, type Evaluation } from '../ratings/evaluation'
import { counts } from './criterion-panel'
import type { Sample } from './kind-reports'

/** A text with the answers that count on one criterion. */
export interface AnsweredUnit {
  unit: number
  /** Numbered from 0 among the sources that have an answer. */
  source: number
  /** One over its source's chance of being drawn. */
  weight: number
  systems: string[]
  /** Places in the evaluation's ratings, by rater. */
  rows: number[]
}

/** The texts that have an answer to one criterion, source by source. */
export function answeredUnits(
  evaluation: Evaluation,
  criterion: number,
  options: Pick<AnalysisOptions, 'excluded'>,
): AnsweredUnit[] {
  const { units, ratings } = evaluation
  const counted = counts(evaluation, options)
  const rowsOf: (number[] | undefined)[] = Array(units.length)
  ratings.unit.forEach((unit, row) => {
    if (ratings.criterion[row] === criterion && counted(row)) (rowsOf[unit] ??= []).push(row)
  })
  const answered: AnsweredUnit[] = []
  units.forEach(({ item, systems, chance = 1 }, unit) => {
    const rows = rowsOf[unit]?.sort((a, b) => ratings.rater[a] - ratings.rater[b])
    if (!rows) return
    const previous = answered.at(-1)
    const source = previous ? previous.source + Number(units[previous.unit].item !== item) : 0
    answered.push({ unit, source, weight: 1 / chance, systems, rows })
  })
  return answered
}

export const sourcesOf = (answered: { source: number }[]): number => (answered.at(-1)?.source ?? -1) + 1

/** Each system's texts, with the systems in order of name. */
export function bySystem<Text extends { systems: string[] }>(answered: Text[]): Map<string, Text[]> {
  const texts = new Map<string, Text[]>()
  for (const text of answered) {
    for (const system of text.systems) (texts.get(system) ?? texts.set(system, []).get(system)!).push(text)
  }
  return new Map([...texts].sort(([a], [b]) => byName(a, b)))
}

export function fewestAndMost(sizes: number[]): [number, number] {
  const sorted = Int32Array.from(sizes).sort()
  return [sorted[0] ?? 0, sorted.at(-1) ?? 0]
}

export function sampleOf({ ratings }: Evaluation, answered: AnsweredUnit[]): Sample {
  const rows = answered.flatMap(({ rows }) => rows)
  return {
    sources: sourcesOf(answered),
    units: answered.length,
    raters: new Set(rows.map((row) => ratings.rater[row])).size,
    ratings: rows.length,
    pairableSources: new Set(answered.filter(({ rows }) => rows.length > 1).map(({ source }) => source)).size,
    ratersPerUnit: fewestAndMost(answered.map(({ rows }) => rows.length)),
  }
}
