import { mean, sampleCorrelation } from 'simple-statistics'
import { groupBy } from '@/core/group-by'
import type { Reading } from '@/inference/metrics/meaning/readings'
import { formatTable } from '../../cli/terminal/table'
import type { Example } from './sets'

export interface ScoredSet {
  name: string
  rated: boolean
  /** `score` comes from weights that were fitted without this set. */
  examples: (Example & { reading: Reading; score: number })[]
}
type Scored = ScoredSet['examples'][number]

const METRICS: Record<string, (example: Scored) => number> = {
  meaning: ({ score }) => score,
  entailment: ({ reading: { forward, backward } }) => Math.min(forward.entailment, backward.entailment),
  cosine: ({ reading }) => reading.cosine,
  bertscore: ({ reading: { precision, recall } }) => (2 * precision * recall) / (precision + recall),
}

const columns = <Row>(value: (row: Row, metric: (example: Scored) => number) => number, digits: number) =>
  Object.entries(METRICS).map(([header, metric]) => ({ header, value: (row: Row) => value(row, metric), digits }))

/** The chance that a value of `high` is above one of `low`, with ties as halves. */
const shareAbove = (high: number[], low: number[]) =>
  mean(high.flatMap((a) => low.map((b) => (1 + Math.sign(a - b)) / 2)))
const midRanks = (values: number[]) => values.map((value) => shareAbove([value], values))

export function correlations(sets: ScoredSet[]): string {
  const rho = ({ examples }: ScoredSet, metric: (example: Scored) => number) =>
    sampleCorrelation(midRanks(examples.map(metric)), midRanks(examples.map(({ kept }) => kept)))
  const rows = [...sets.map((set) => ({ name: set.name, of: [set] })), { name: 'mean', of: sets }]
  return formatTable(rows, [
    { header: 'Spearman, set left out', value: ({ name }) => name },
    { header: 'pairs', value: ({ of }) => of.flatMap(({ examples }) => examples).length, digits: 0 },
    ...columns<(typeof rows)[number]>(({ of }, metric) => mean(of.map((set) => rho(set, metric))), 3),
  ])
}

export function calibration(sets: ScoredSet[]): string {
  const rated = sets.filter(({ rated }) => rated)
  const all = rated.flatMap(({ examples }) => examples).sort((a, b) => a.score - b.score)
  const bands = groupBy(all, ({ score }) => `from ${[0.9, 0.8, 0.6, 0.4, 0].find((low) => score >= low)}`)
  const rows = [...bands, ...rated.map(({ name, examples }) => [name, examples] as const), ['all', all] as const]
  return formatTable(rows, [
    { header: 'calibration', value: ([name]) => name },
    { header: 'pairs', value: ([, own]) => own.length, digits: 0 },
    { header: 'mean score', value: ([, own]) => mean(own.map(({ score }) => score)), digits: 2 },
    { header: 'mean rating', value: ([, own]) => mean(own.map(({ kept }) => kept)), digits: 2 },
    { header: 'mean error', value: ([, own]) => mean(own.map(({ kept, score }) => Math.abs(kept - score))), digits: 2 },
  ])
}

/** Each kind of edit against all faithful pairs of its set, since a threshold must serve all pairs alike. */
export function edits(sets: ScoredSet[], threshold: number): string {
  const rows = sets.flatMap(({ examples }) => {
    const faithful = examples.filter(({ edit }) => !edit)
    const kinds = [...groupBy(examples, ({ edit }) => edit ?? 'faithful')]
    return kinds.length > 1 ? kinds.map(([name, own]) => ({ name, own, faithful })) : []
  })
  return formatTable(rows, [
    { header: 'AUC by edit', value: ({ name }) => name },
    { header: 'pairs', value: ({ own }) => own.length, digits: 0 },
    { header: 'mean score', value: ({ own }) => mean(own.map(({ score }) => score)), digits: 2 },
    {
      header: `below ${threshold}`,
      value: ({ own }) => own.filter(({ score }) => score < threshold).length,
      digits: 0,
    },
    ...columns<(typeof rows)[number]>(
      ({ own, faithful }, metric) => shareAbove(faithful.map(metric), own.map(metric)),
      2,
    ),
  ])
}
