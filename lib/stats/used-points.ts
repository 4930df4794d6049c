import type { Panel } from './panel'

/** The points of the scale that somebody chose, in order, and each rating's place among them. */
export function usedPoints({ score }: Panel): { points: number[]; category: Uint16Array } {
  const points = [...new Set(score)].sort((a, b) => a - b)
  const places = new Map(points.map((point, place) => [point, place]))
  return { points, category: Uint16Array.from(score, (point) => places.get(point)!) }
}
