import type { LocalChatModel, WeightFormat } from '../../models/chat-model'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeLlama } from '../llama/architecture'
import { chatTemplate, endTokens } from '../llama/chat-template'
import { buildLlama } from '../llama/graph'
import { PromptDecoder } from '../llama/prompt-decoder'
import { quantisedMatrices } from '../llama/quantised-file'
import { scoreEndings } from '../llama/score-endings'
import type { Runtime } from '../runtime'
import { spellingOf } from '../seq2seq/load-seq2seq'

export async function loadChatModel(
  runtime: Runtime,
  checkpoint: Checkpoint,
  weights: WeightFormat,
  signal?: AbortSignal,
): Promise<LocalChatModel> {
  const model = describeLlama(checkpoint)
  const ends = endTokens(checkpoint)
  const quantised = weights === 'float32' ? undefined : await quantisedMatrices(checkpoint, model, weights, signal)
  const session = await runtime.session(checkpoint, (g) => buildLlama(g, model, quantised))
  const network = { model, session, device: runtime.device! }
  const decoder = new PromptDecoder(network, ends)
  // A model without a template can still score texts.
  let template: LocalChatModel['prompt'] | undefined

  return {
    ...spellingOf(checkpoint),
    maxTokens: model.maxTokens,
    special: decoder.special,
    inBatches: (prompts, width, run) => decoder.inBatches(prompts, width, run),
    start: (prompts, width) => decoder.start(prompts, width),
    prompt: (messages) => (template ??= chatTemplate(checkpoint))(messages),
    logProbabilities: (items) => scoreEndings(network, items),
  }
}
