import type { Metric } from '@/inference/metrics/metric'
import type { PairScores } from '@/inference/metrics/score-pairs'
import type { SystemScores } from '@/inference/metrics/system-tally'
import { warn } from './progress'
import { formatTable, type Column } from './table'

type ScoredPair = PairScores & { item: string; system: string }

export const scoreColumns = (metrics: Metric[]): Column<Pick<PairScores, 'scores'>>[] =>
  metrics.map(({ name, more, range }) => ({
    header: `${name} ${more === 'higher' ? '↑' : '↓'}`,
    value: ({ scores }) => scores[name],
    digits: range[1] !== null && range[1] <= 2 ? 4 : 2,
  }))

export function pairTable(pairs: ScoredPair[], metrics: Metric[]): string {
  const notes = (pair: ScoredPair) => [...new Set(Object.values(pair.notes))].join(' ')
  return formatTable<ScoredPair>(pairs, [
    { header: 'item', value: ({ item }) => item, maxWidth: 24 },
    { header: 'system', value: ({ system }) => system, maxWidth: 24 },
    ...scoreColumns(metrics),
    ...(pairs.some(notes) ? [{ header: 'notes', value: notes, maxWidth: 120 }] : []),
  ])
}

/** Systems by metrics, with a line that says what the arrows point to. */
export function systemTable(systems: SystemScores[], metrics: Metric[]): string {
  const flagColumns = (['empty', 'copy'] as const)
    .filter((flag) => systems.some(({ flags }) => flags[flag] > 0))
    .map((flag) => ({ header: flag, value: ({ flags }: SystemScores) => flags[flag] }))
  const table = formatTable<SystemScores>(systems, [
    { header: 'system', value: ({ system }) => system, maxWidth: 40 },
    { header: 'n', value: ({ n }) => n },
    ...scoreColumns(metrics),
    ...flagColumns,
  ])
  const measured = [...new Set(metrics.map(({ measures }) => measures))]
  return `${table}\n\nArrows point to more ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(measured)}.`
}

/** Gathers missing scores and flagged outputs, to report each kind once with its first case. */
export class ScoreWarnings {
  private readonly kinds = new Map<string, { count: number; first: string }>()

  add(pairs: ScoredPair[]): void {
    for (const { item, system, scores, notes, flags } of pairs) {
      const count = (kind: string, reason = '') => {
        const known = this.kinds.get(kind)
        if (known) known.count++
        else this.kinds.set(kind, { count: 1, first: `item ${item} of ${system}${reason ? `: ${reason}` : '.'}` })
      }
      for (const flag of flags) count(flag === 'empty' ? 'an empty output' : 'an output that copies its source')
      for (const name in scores) if (scores[name] === null) count(`no ${name} score`, notes[name])
    }
  }

  report(): void {
    for (const [kind, { count, first }] of this.kinds) {
      warn(count === 1 ? `1 pair has ${kind}, ${first}` : `${count} pairs have ${kind}, such as ${first}`)
    }
  }
}
