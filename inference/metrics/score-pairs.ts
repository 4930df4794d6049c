import { ParaPanelError } from '@/core/error'
import { flagNotes, flagPair, type Flag } from './flags'
import type { Metric, TextPair } from './metric'
import { checkRequest, prepareMetric, type MetricRequest, type Score, type ScoringContext } from './prepare-metric'
import { countReferences } from './references'
import { SystemTally, type SystemScores } from './system-tally'

export interface PairScores {
  scores: Record<string, number | null>
  /** By metric: why a score is missing or low. `output` explains a flag. */
  notes: Record<string, string>
  flags: Flag[]
  /** By metric, where one has more to show, such as the facts that differ. */
  details?: Record<string, unknown>
}

export interface Scoring {
  metrics: Metric[]
  signatures: Record<string, string>
  /** The metrics that could not run, each with its reason. */
  unavailable: Record<string, string>
  /** Scores some more pairs. Only running sums are kept, so a file of any size can pass through in chunks. */
  score<Pair extends TextPair & { system?: string }>(
    pairs: Pair[],
    onFindings?: (pair: Pair, findings: Score[]) => void,
  ): Promise<(Pair & PairScores)[]>
  /** Each system's scores over the pairs so far, in order of appearance. */
  systems(): SystemScores[]
}

/** Starts scoring with several metrics. One whose model or service is out of reach leaves notes, and the rest go on. */
export async function openScoring(requests: MetricRequest[], context: ScoringContext): Promise<Scoring> {
  const metrics = requests.map((request) => checkRequest(request).metric)
  const tally = new SystemTally(metrics)
  const signatures: Record<string, string> = {}
  const unavailable: Record<string, string> = {}

  async function unlessUnavailable<Result>(name: string, work: () => Promise<Result> | undefined) {
    try {
      return name in unavailable ? undefined : await work()
    } catch (error) {
      if (!(error instanceof ParaPanelError) || error.code !== 'unavailable') throw error
      unavailable[name] = error.message
    }
  }

  const scorers: ((pairs: TextPair[]) => Promise<Score[]>)[] = []
  for (const request of requests) {
    const { name } = request
    const prepared = await unlessUnavailable(name, () => prepareMetric(request, context))
    signatures[name] = prepared?.signature ?? `${name}|unavailable`
    scorers.push(
      async (pairs) =>
        (await unlessUnavailable(name, () => prepared?.scoreChunk(pairs))) ??
        pairs.map(() => ({ value: null, counts: null, note: unavailable[name] })),
    )
  }

  return {
    metrics,
    signatures,
    unavailable,
    async score(pairs, onFindings) {
      const columns: Score[][] = []
      for (const scoreChunk of scorers) columns.push(await scoreChunk(pairs))
      return pairs.map((pair, index) => {
        const findings = columns.map((column) => column[index])
        const scored = describePair(pair, metrics, findings)
        tally.add(pair.system ?? '', findings, scored.flags)
        onFindings?.(pair, findings)
        return { ...pair, ...scored }
      })
    },
    systems: () => tally.systems(),
  }
}

function describePair(pair: TextPair, metrics: Metric[], findings: Score[]): PairScores {
  const scored: PairScores = { scores: {}, notes: {}, flags: flagPair(pair) }
  for (const flag of scored.flags) scored.notes.output = flagNotes[flag]
  metrics.forEach((metric, index) => {
    const finding = findings[index]
    scored.scores[metric.name] = finding.value
    if (finding.note) scored.notes[metric.name] = finding.note
    if (finding.counts && finding.detail !== undefined) (scored.details ??= {})[metric.name] = finding.detail
  })
  return scored
}

/** Scores a list of pairs at once. The result is what `parapanel score --json` prints. */
export async function scorePairs<Pair extends TextPair & { system?: string }>(
  pairs: Pair[],
  requests: MetricRequest[],
  context: ScoringContext,
) {
  const scoring = await openScoring(requests, { referenceCount: pairs.reduce(countReferences, undefined), ...context })
  const scored = await scoring.score(pairs)
  return { signatures: scoring.signatures, pairs: scored, systems: scoring.systems(), unavailable: scoring.unavailable }
}
