import type { ListedMetric } from '../listed-metric'
import { bertScore, bertScoreRescaled } from './bertscore'
import { coh, cohP } from './coherence'
import { cosine } from './cosine'
import { entailment } from './entailment'
import { paraScore } from './parascore'
import { perplexity } from './perplexity'

export const neuralMetrics: ListedMetric[] = [
  cosine,
  bertScore,
  bertScoreRescaled,
  paraScore,
  entailment,
  coh,
  cohP,
  perplexity,
]
