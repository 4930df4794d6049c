import { z } from 'zod'
import type { Embedder, Embedding } from '../../models/models'
import { byText, MEGABYTE, remember } from '../../remember'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { describeEncoder } from '../encoders/architectures'
import { loadEncoder } from '../encoders/run-encoder'
import type { Runtime } from '../runtime'
import { sentenceVector } from './pooling'
import { acrossParts, evenWindows } from './windows'

const sentenceConfig = z.object({ max_seq_length: z.int().positive().nullish(), do_lower_case: z.boolean().nullish() })
const tokenizerConfig = z.object({ model_max_length: z.number().positive().nullish() })
const promptConfig = z.object({
  prompts: z.record(z.string(), z.string().nullable()).nullish(),
  default_prompt_name: z.string().nullish(),
})

function unitMean(vectors: Float32Array[]): Float32Array {
  const [sum, ...others] = vectors
  for (const vector of others) vector.forEach((value, i) => (sum[i] += value))
  const length = Math.sqrt(sum.reduce((total, value) => total + value * value, 0)) || 1
  return sum.map((value) => value / length)
}

/** Sentence embeddings as sentence-transformers computes them, except that a long text is read to its end. */
export async function loadEmbedder(runtime: Runtime, checkpoint: Checkpoint): Promise<Embedder> {
  const encoder = describeEncoder(checkpoint, 'embedding sentences')
  const settings = checkpoint.json('sentence_bert_config.json', sentenceConfig)
  const prompts = checkpoint.json('config_sentence_transformers.json', promptConfig)
  const prompt = prompts?.prompts?.[prompts.default_prompt_name ?? ''] ?? ''
  // A window is as long as the texts that the model was trained on, which is often less than it has positions for.
  const trainedOn =
    settings?.max_seq_length ?? checkpoint.json('tokenizer_config.json', tokenizerConfig)?.model_max_length
  const room = Math.min(trainedOn ?? Infinity, encoder.maxTokens) - checkpoint.tokenizer.frame([]).ids.length
  const run = await loadEncoder(runtime, checkpoint, encoder, (g, x, mask) => sentenceVector(g, x, mask, checkpoint))

  function windowsOf(text: string) {
    const { tokenizer } = checkpoint
    const prepared = (prompt + text).trim()
    const ids = tokenizer.encode(settings?.do_lower_case ? prepared.toLowerCase() : prepared)
    return evenWindows(ids, room).map((window) => tokenizer.frame(window))
  }

  const bytes = ({ vector }: Embedding) => vector.byteLength
  const read = remember({ key: byText, maxBytes: 16 * MEGABYTE, bytes }, async (texts: string[]) => {
    const found = await acrossParts(texts.map(windowsOf), run)
    return found.map((vectors) => ({ vector: unitMean(vectors), windows: vectors.length }))
  })
  const [sample] = await read([''])
  const embed = async (texts: string[]) => (await read(texts)).map(({ vector }) => vector)
  return { dimensions: sample.vector.length, embed, read }
}
