import { ParaPanelError } from '@/core/error'
import { fcs, fcsFuzzy } from './facts/fcs'
import { grammar } from './grammar/grammar'
import { llmJudge } from './judge/llm-judge'
import { bleu } from './lexical/bleu'
import { chrf } from './lexical/chrf'
import { ibleu } from './lexical/ibleu'
import { rougeFamily } from './lexical/rouge'
import { sari } from './lexical/sari'
import { selfBleu } from './lexical/self-bleu'
import { selfChrf } from './lexical/self-chrf'
import { selfTer } from './lexical/self-ter'
import { selfWer } from './lexical/self-wer'
import { ter } from './lexical/ter'
import type { ListedMetric } from './listed-metric'
import { meaning } from './meaning/meaning'
import { bertScore, bertScoreRef, bertScoreRescaled } from './neural/bertscore'
import { coh, cohP } from './neural/coherence'
import { cosine } from './neural/cosine'
import { entailment } from './neural/entailment'
import { paraScore } from './neural/parascore'
import { perplexity } from './neural/perplexity'

export const metrics: ListedMetric[] = [
  selfBleu,
  selfChrf,
  selfTer,
  selfWer,
  ...rougeFamily,
  meaning,
  cosine,
  bertScore,
  bertScoreRescaled,
  paraScore,
  entailment,
  coh,
  cohP,
  perplexity,
  fcs,
  fcsFuzzy,
  grammar,
  bleu,
  chrf,
  ter,
  ibleu,
  sari,
  bertScoreRef,
  llmJudge,
]

/** The metrics that run unasked: those that need no model or server and, without references, none of those either. */
export const quickMetrics = ({ references }: { references: boolean }): ListedMetric[] =>
  metrics.filter(({ needs, usesReferences }) => needs === 'nothing' && (references || !usesReferences))

export function findMetric(name: string): ListedMetric {
  const metric = metrics.find((candidate) => candidate.name === name)
  if (metric) return metric
  const known = metrics.map((candidate) => candidate.name).join(', ')
  throw new ParaPanelError('invalid', `There is no metric "${name}". Choose from: ${known}.`)
}
