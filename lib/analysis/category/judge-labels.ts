import { z } from 'zod'
import type { MetricColumn } from '../../ratings/evaluation'

const plain = (words: string) => words.normalize().trim().toLowerCase()

function partsOf(words: string): string[] {
  try {
    return z.array(z.coerce.string()).parse(JSON.parse(words))
  } catch {
    return words.split(/[;|,]/)
  }
}

/**
 * Reads a metric's answer for a unit as the numbers of labels, in order. Several are a JSON list, or are parted by
 * commas, semicolons or bars. Null is an answer that is no label, and undefined is no answer.
 */
export function judgeLabels(
  { values, words }: MetricColumn,
  labels: string[],
): (unit: number) => number[] | null | undefined {
  // An exact match comes last, so that it wins where two labels differ only in case.
  const numbers = new Map([plain, String].flatMap((form) => labels.map((label, at) => [form(label), at] as const)))
  const labelIn = (text: string) => numbers.get(text.trim()) ?? numbers.get(plain(text))
  return (unit) => {
    // Labels such as 0 and 1 are read as numbers.
    const said = words?.[unit] ?? (Number.isNaN(values[unit]) ? undefined : String(values[unit]))
    if (said === undefined) return undefined
    const found = (labelIn(said) === undefined ? partsOf(said) : [said]).map(labelIn)
    return found.every((label) => label !== undefined) ? [...new Set(found)].sort((a, b) => a - b) : null
  }
}
