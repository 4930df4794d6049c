import { z } from 'zod'
import type { PairClassifier, TwoTexts } from '../../models'
import { inBatches, tokenBudget } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeEncoder } from '../encoders/architectures'
import { loadEncoder } from '../encoders/run-encoder'
import { firstToken, linear, linearActivate } from '../graph/blocks'
import type { Runtime } from '../runtime'
import { loadBartClassifier } from '../seq2seq/bart-classifier'
import type { Framed } from '../tokenizer/tokenizer'
import { classLabels, softmax } from './labels'
import { byTexts, MEGABYTE, remember } from './remember'
import { acrossParts } from './windows'

interface Logits {
  maxTokens: number
  run(inputs: Framed[]): Promise<Float32Array[]>
}

async function bartLogits(runtime: Runtime, checkpoint: Checkpoint): Promise<Logits> {
  const run = await loadBartClassifier(runtime, checkpoint)
  return {
    maxTokens: checkpoint.config(z.object({ max_position_embeddings: z.int() })).max_position_embeddings,
    run: (inputs) =>
      inBatches(
        inputs.map(({ ids }) => ids),
        { length: (ids) => ids.length, budget: tokenBudget(runtime.device), run },
      ),
  }
}

async function encoderLogits(runtime: Runtime, checkpoint: Checkpoint): Promise<Logits> {
  const encoder = describeEncoder(checkpoint, 'classifying a pair of texts', ['bart'])
  const { dense, activation, out } = encoder.classifier
  const run = await loadEncoder(runtime, checkpoint, encoder, (g, hidden) =>
    linear(g, linearActivate(g, firstToken(g, hidden), dense, activation), out),
  )
  return { maxTokens: encoder.maxTokens, run }
}

/** A checkpoint that reads two texts together, such as one for natural language inference. */
export async function loadPairClassifier(runtime: Runtime, checkpoint: Checkpoint): Promise<PairClassifier> {
  const labels = classLabels(checkpoint, 'SequenceClassification')
  const { maxTokens, run } = await (checkpoint.type === 'bart' ? bartLogits : encoderLogits)(runtime, checkpoint)

  async function classify(pairs: TwoTexts[]): Promise<(number[] | null)[]> {
    const { tokenizer } = checkpoint
    const inputs = pairs.map(([first, second]) => tokenizer.frame(tokenizer.encode(first), tokenizer.encode(second)))
    const fitting = inputs.map((input) => (input.ids.length <= maxTokens ? [input] : []))
    return (await acrossParts(fitting, run)).map(([logits]) => (logits ? softmax(logits) : null))
  }
  return { labels, maxTokens, classify: remember({ key: byTexts, maxBytes: 8 * MEGABYTE }, classify) }
}
