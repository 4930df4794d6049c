import type { PairClassifier, TwoTexts } from '../../models/models'
import { byTexts, MEGABYTE, remember } from '../../remember'
import { inBatches } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeEncoder, hasOrderHead, type Encoder } from '../encoders/architectures'
import { loadEncoder } from '../encoders/run-encoder'
import { firstToken, linear, linearActivate } from '../graph/blocks'
import type { Runtime } from '../runtime'
import { loadBartClassifier } from '../seq2seq/bart-classifier'
import type { Framed } from '../tokenizer/tokenizer'
import { classLabels, softmax } from './labels'
import { acrossParts } from './windows'

async function loadLogits(
  runtime: Runtime,
  checkpoint: Checkpoint,
  encoder: Encoder,
): Promise<(inputs: Framed[]) => Promise<Float32Array[]>> {
  if (encoder.classifier) {
    const { dense, activation, out } = encoder.classifier
    return loadEncoder(runtime, checkpoint, encoder, (g, hidden) =>
      linear(g, linearActivate(g, firstToken(g, hidden), dense, activation), out),
    )
  }
  const run = await loadBartClassifier(runtime, checkpoint)
  const batching = { length: (ids: number[]) => ids.length, budget: runtime.tokenBudget, run }
  return (inputs) =>
    inBatches(
      inputs.map(({ ids }) => ids),
      batching,
    )
}

/** A checkpoint that reads two texts together, such as one for natural language inference. */
export async function loadPairClassifier(runtime: Runtime, checkpoint: Checkpoint): Promise<PairClassifier> {
  const encoder = describeEncoder(checkpoint, 'classifying a pair of texts')
  const { maxTokens } = encoder
  const labels = hasOrderHead(checkpoint) ? ['in order', 'swapped'] : classLabels(checkpoint, 'SequenceClassification')
  const run = await loadLogits(runtime, checkpoint, encoder)

  async function classify(pairs: TwoTexts[]): Promise<(number[] | null)[]> {
    const { tokenizer } = checkpoint
    const inputs = pairs.map(([first, second]) => tokenizer.frame(tokenizer.encode(first), tokenizer.encode(second)))
    const fitting = inputs.map((input) => (input.ids.length <= maxTokens ? [input] : []))
    return (await acrossParts(fitting, run)).map(([logits]) => (logits ? softmax(logits) : null))
  }
  return { labels, maxTokens, classify: remember({ key: byTexts, maxBytes: 8 * MEGABYTE }, classify) }
}
