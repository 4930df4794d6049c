import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { count, listOf, plural } from '../stats/format'
import type { Evaluation, MetricColumn } from './evaluation'
import { MOST_METRICS, type Scores } from './files/read-scores'
import { countsOf, setScore, withMetrics } from './metric-column'
import { mergePools } from './score-pool'

export const scoreChangeSchema = z
  .object({
    metric: z.string().describe('The name under which the column is stored.'),
    added: z.int().describe('Texts that had no score in this column.'),
    replaced: z.int().describe('Texts that had another score.'),
    kept: z.int().describe('Texts whose score stays, as the file has the same or none.'),
    text: z.string().describe('The same in words.'),
  })
  .meta({ id: 'ScoreChange' })
export type ScoreChange = z.output<typeof scoreChangeSchema>

const differ = (a: number, b: number) => Math.abs(a - b) > 1e-9

/** A signature vouches for all scores of its column, so a user's scores never go into one that has it. */
function apartFromSigned(column: MetricColumn, metrics: MetricColumn[]): MetricColumn {
  const signed = metrics.find(
    ({ signature, name, label }) =>
      signature && [name, label].some((each) => each.toLowerCase() === column.name.toLowerCase()),
  )
  if (!signed) return column
  const repeats =
    !column.words &&
    column.values.every((value, unit) => Number.isNaN(value) || Math.abs(value - signed.values[unit]) <= 1e-9)
  if (repeats) return { ...column, name: signed.name }
  const apart = { ...column, name: `${column.name}-uploaded`, label: `${column.label} (uploaded)`, counts: undefined }
  return apartFromSigned(apart, metrics)
}

function mergeWords(old: MetricColumn | undefined, given: MetricColumn) {
  const tally = { added: 0, replaced: 0, kept: 0 }
  const wordOf = ({ words, values }: MetricColumn, unit: number) =>
    words?.[unit] ?? (Number.isNaN(values[unit]) ? undefined : String(values[unit]))
  const words = Array.from(given.values, (_, unit) => {
    const [before, word] = [old && wordOf(old, unit), wordOf(given, unit)]
    if (before !== undefined) tally[word === undefined || word === before ? 'kept' : 'replaced']++
    else if (word !== undefined) tally.added++
    return word ?? before
  })
  const numbers = Float64Array.from(words, (word) => Number(word))
  const values = words.every((word, unit) => word === undefined || Number.isFinite(numbers[unit]))
    ? numbers
    : numbers.fill(NaN)
  return { column: { ...(old ?? given), values, words, counts: undefined }, ...tally }
}

function mergeColumn(old: MetricColumn | undefined, given: MetricColumn) {
  if (old?.words || given.words) return mergeWords(old, given)
  const tally = { added: 0, replaced: 0, kept: 0 }
  const merged: MetricColumn = { ...(old ?? given), values: given.values.map(() => NaN), counts: undefined }
  // A corpus-level score needs the counts of every text. Without them, a system's score is the mean of its texts'.
  let pooled = true
  given.values.forEach((value, unit) => {
    const before = old?.values[unit] ?? NaN
    const outcome = Number.isNaN(before) ? 'added' : differ(before, value) ? 'replaced' : 'kept'
    const from = old && outcome === 'kept' ? old : given
    if (Number.isNaN(from.values[unit])) return
    tally[outcome]++
    const counts = countsOf(from, unit)
    pooled &&= counts !== undefined && counts.length === (merged.counts?.width ?? counts.length)
    setScore(merged, unit, from.values[unit], pooled && counts ? [...counts] : undefined)
  })
  return { column: pooled ? merged : { ...merged, counts: undefined }, ...tally }
}

/** Fills a user's columns into the scores that are there. A text for which a column has no score keeps its own. */
export function mergeScores(
  evaluation: Evaluation,
  { metrics: columns, pool }: Scores,
): { evaluation: Evaluation; changes: ScoreChange[] } {
  const pooled: MetricColumn[] = []
  const changes = columns.map((given): ScoreChange => {
    const placed = apartFromSigned(given, evaluation.metrics)
    const old = evaluation.metrics.find(({ name }) => name === placed.name)
    const { column, added, replaced, kept } = mergeColumn(old, placed)
    evaluation = withMetrics(evaluation, [column])
    const unrated = pool?.metrics.find(({ name }) => name === given.name)
    if (unrated) pooled.push({ ...unrated, name: column.name, label: column.label })
    const parts = [
      `${plural(added, 'score')} added`,
      ...(replaced > 0 ? [`${count(replaced)} replaced`] : []),
      ...(kept > 0 ? [`${count(kept)} left unchanged`] : []),
    ]
    const remarks = [
      unrated && `Those of ${plural(unrated.values.filter(Number.isFinite).length, 'unrated text')} are kept too.`,
      placed.label !== given.label && `The ${given.label} that ParaPanel computed stays beside it.`,
      old?.counts && !column.counts && 'A system’s score is now the mean of its texts’.',
    ]
    const text = [`${column.label}: ${listOf(parts)}.`, ...remarks].filter(Boolean).join(' ')
    return { metric: column.name, added, replaced, kept, text }
  })
  if (evaluation.metrics.length > MOST_METRICS) {
    throw new ParaPanelError(
      'invalid',
      `That would make ${evaluation.metrics.length} columns of scores, and the limit is ${MOST_METRICS}. Remove some first.`,
    )
  }
  return {
    evaluation: { ...evaluation, pool: mergePools(evaluation.pool, pool && { ...pool, metrics: pooled }) },
    changes,
  }
}
