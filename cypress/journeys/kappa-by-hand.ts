// The textbook formulas, written apart from the product's statistics so that the two check each other.

export interface ExportedRating {
  pair: string
  rater: string
  criterion: string
  score: number
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0)
const share = (scores: number[], point: number): number =>
  scores.filter((score) => score === point).length / scores.length
const POINTS = [1, 2, 3, 4, 5]

/** For each pair, the score by rater. Systems that share a pair repeat its ratings in the export. */
export function byPair(ratings: ExportedRating[]): Map<string, number>[] {
  const pairs = new Map<string, Map<string, number>>()
  for (const { pair, rater, score } of ratings) pairs.set(pair, (pairs.get(pair) ?? new Map()).set(rater, score))
  return [...pairs.values()]
}

/** Fleiss (1971), for the same number of raters on every pair. */
export function fleissKappa(pairs: Map<string, number>[]): number {
  const rows = pairs.map((scores) => [...scores.values()])
  const n = rows[0].length
  const observed =
    sum(rows.map((row) => (sum(POINTS.map((point) => (n * share(row, point)) ** 2)) - n) / (n * (n - 1)))) / rows.length
  const chance = sum(POINTS.map((point) => share(rows.flat(), point) ** 2))
  return (observed - chance) / (1 - chance)
}

/** Cohen (1960) for each two raters, weighted by the pairs that they share. */
export function cohenKappa(pairs: Map<string, number>[]): number {
  const raters = [...new Set(pairs.flatMap((scores) => [...scores.keys()]))]
  const kappas = raters.flatMap((a, index) =>
    raters.slice(index + 1).map((b) => {
      const shared = pairs.filter((scores) => scores.has(a) && scores.has(b))
      const [first, second] = [a, b].map((rater) => shared.map((scores) => scores.get(rater) as number))
      const observed = first.filter((score, place) => score === second[place]).length / shared.length
      const chance = sum(POINTS.map((point) => share(first, point) * share(second, point)))
      return { kappa: (observed - chance) / (1 - chance), weight: shared.length }
    }),
  )
  const defined = kappas.filter(({ kappa }) => Number.isFinite(kappa))
  return sum(defined.map(({ kappa, weight }) => kappa * weight)) / sum(defined.map(({ weight }) => weight))
}
