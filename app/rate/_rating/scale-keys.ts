import { isSlider, labelledPoints } from '@/lib/studies/scale'

/** The key of each point: its own digit where all have one, else its place on the scale, along the row of digits. */
export function scaleKeys(scale: { min: number; max: number }): Map<number, string> {
  if (isSlider(scale)) return new Map()
  const row = scale.min === 0 ? '0123456789+' : '1234567890+'
  const ownDigit = scale.min >= 0 && scale.max <= 9
  return new Map(labelledPoints(scale).map((point, place) => [point, ownDigit ? String(point) : row[place]]))
}
