import { ParaPanelError } from '@/core/error'
import { fcs, fcsFuzzy } from './facts/fcs'
import { grammar } from './grammar/grammar'
import { rougeFamily } from './lexical/rouge'
import { selfBleu } from './lexical/self-bleu'
import { selfChrf } from './lexical/self-chrf'
import { selfTer } from './lexical/self-ter'
import { selfWer } from './lexical/self-wer'
import type { ListedMetric } from './listed-metric'
import { llmJudge } from './llm-judge'
import { bertScore, bertScoreRescaled } from './neural/bertscore'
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
  llmJudge,
]

export function findMetric(name: string): ListedMetric {
  const metric = metrics.find((candidate) => candidate.name === name)
  if (metric) return metric
  const known = metrics.map((candidate) => candidate.name).join(', ')
  throw new ParaPanelError('invalid', `There is no metric "${name}". Choose from: ${known}.`)
}
