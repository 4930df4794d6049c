import { ParaPanelError } from '@/core/error'
import { quoted } from '../../formats/place'
import { foldedWords } from './score-cell'

const MOST_LABELS = 101

/**
 * Reads the words of a scale's points, written as `bad,fair,good` or `fluency=bad,fair,good`. Where the words hold
 * commas, bars or semicolons separate them. Those of every criterion that is not named are under the empty name.
 */
export function parseLabels(texts: string[]): Map<string, string[]> {
  const labels = new Map<string, string[]>()
  for (const text of texts.flatMap((lines) => lines.split('\n')).filter((line) => line.trim())) {
    // In "1=bad,2=good" the equals signs belong to the words.
    const [, name = '', list = text] = /^([^=,;|]*)=([^=]*)$/.exec(text) ?? []
    const separator = ['|', ';'].find((each) => list.includes(each)) ?? ','
    const words = list.split(separator).map((each) => each.trim().normalize())
    if (
      words.length < 2 ||
      words.length > MOST_LABELS ||
      words.includes('') ||
      new Set(words.map(foldedWords)).size < words.length
    ) {
      const example = 'from the lowest point, as in "bad,fair,good"'
      throw new ParaPanelError(
        'invalid',
        `${quoted(text)} is not a list of labels. Give 2 to ${MOST_LABELS} different ones, ${example}.`,
      )
    }
    labels.set(name.trim().normalize(), words)
  }
  return labels
}
