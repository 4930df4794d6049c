import type { Panel } from './panel'

export type Places = Uint16Array | Uint32Array

/** An array for places among this many points. Pairs of raters need millions, so it is the smaller type if that will do. */
export const placesAmong = (points: number, length: number): Places =>
  points <= 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length)

/** The points of the scale that somebody chose, in order, and each rating's place among them. */
export function usedPoints({ score }: Panel): { points: number[]; category: Places } {
  const points = [...new Set(score)].sort((a, b) => a - b)
  const places = new Map(points.map((point, place) => [point, place]))
  const category = placesAmong(points.length, score.length)
  score.forEach((point, rating) => (category[rating] = places.get(point)!))
  return { points, category }
}
