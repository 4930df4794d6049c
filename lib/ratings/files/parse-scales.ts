import { ParaPanelError } from '@/core/error'
import { quoted } from '../../formats/place'
import type { Scale } from '../../stats/panel'
import { MOST_POINTS } from '../criterion'

/** The scale of every criterion that is not named is under the empty name. */
export type Scales = Map<string, Scale>

/** Reads scales written as `1..5` or `simplicity=-2..2`, singly or separated by commas. */
export function parseScales(texts: string[]): Scales {
  const scales: Scales = new Map()
  for (const text of texts.flatMap((list) => list.split(/(?<=\.\.\s*\S?[\d.]+)\s*[,;\n]/))) {
    if (!text.trim()) continue
    const [, name = '', ...ends] =
      /^(?:(.*)=)?\s*([-+−]?\d{1,9}(?:\.\d{1,3})?)\s*\.\.\s*([-+−]?\d{1,9}(?:\.\d{1,3})?)$/.exec(text.trim()) ?? []
    const [min, max] = ends.map((end) => Number(end.replace('−', '-')))
    if (!(min < max)) {
      throw new ParaPanelError(
        'invalid',
        `${quoted(text.trim())} is not a scale. Write two numbers from low to high, as in 1..5 or simplicity=-2..2.`,
      )
    }
    if (max - min >= MOST_POINTS)
      throw new ParaPanelError('invalid', `A scale may have ${MOST_POINTS.toLocaleString('en')} points at most.`)
    scales.set(name.trim().normalize(), [min, max])
  }
  return scales
}
