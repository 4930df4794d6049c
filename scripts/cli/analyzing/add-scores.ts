import type { Command } from 'commander'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { readScores } from '@/lib/ratings/files/read-scores'
import { mergeScores } from '@/lib/ratings/merge-scores'
import { withMetrics } from '@/lib/ratings/metric-column'
import { scoreUnits } from '@/lib/ratings/score-units'
import type { metricRequests } from '../terminal/metric-requests'
import { assignments, commaList, deviceOption, langOption, type SharedOptions } from '../terminal/options'
import { inform, startProgress, warn } from '../terminal/progress'

export interface ScoringFlags extends Pick<SharedOptions, 'device'> {
  /** Absent unless it was typed. */
  lang?: string
  metrics?: string[]
  model?: Record<string, string>
  option?: Record<string, string>
  scores?: string
  encoding?: string
}

export const addScoringFlags = (command: Command): Command =>
  command
    .option('--metrics <a,b>', 'score the texts, and relate the scores to the ratings', commaList)
    .option('--model <metric=id>', "a metric's checkpoint, by hub name or folder (repeatable)", assignments)
    .option('--option <metric.name=value>', 'another option of a metric (repeatable)', assignments)
    .option('--scores <file>', 'scores made elsewhere: item, system and one column per metric')
    .addOption(langOption())
    .addOption(deviceOption())

/** The evaluation with the scores of a file, and with those of the metrics that were asked for. */
export async function addScores(
  evaluation: Evaluation,
  requests: ReturnType<typeof metricRequests>,
  flags: ScoringFlags,
): Promise<Evaluation> {
  if (flags.scores) {
    const scores = await readScores(flags.scores, evaluation, { encoding: flags.encoding, onWarning: warn })
    const merged = mergeScores(evaluation, scores)
    if (evaluation.metrics.length > 0) for (const { text } of merged.changes) inform(text)
    evaluation = merged.evaluation
  }
  if (requests.length === 0) return evaluation
  const { withModels } = await import('../terminal/with-models')
  const lang = (evaluation.about.lang = flags.lang ?? evaluation.about.lang ?? 'en')
  const progress = startProgress('Scoring')
  const columns = await withModels(flags.device, (models) =>
    scoreUnits(evaluation, requests, { lang, models }, progress.update),
  )
  progress.finish()
  return withMetrics(evaluation, columns)
}
