import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { WeightFormat } from '../models/chat-model'
import type { LanguageModel, ModelDescription, Models } from '../models/models'
import type { Checkpoint } from './checkpoint/checkpoint'
import { loadCorpg } from './corpg/load-corpg'
import { LLAMA_TYPES } from './llama/architecture'
import { loadChatModel } from './roles/chat-model'
import { loadEmbedder } from './roles/embedder'
import { loadEntityTagger } from './roles/entity-tagger'
import { asLanguageModel, loadLanguageModel } from './roles/language-model'
import { loadPairClassifier } from './roles/pair-classifier'
import { loadPairReader } from './roles/pair-reader'
import { loadTokenMatcher } from './roles/token-matcher'
import { Runtime, type RuntimeOptions } from './runtime'
import { loadSeq2Seq } from './seq2seq/load-seq2seq'

const size = z.int().optional()
const sizes = z.object({
  architectures: z.array(z.string()).nullish(),
  encoder_layers: size,
  num_hidden_layers: size,
  n_layers: size,
  n_layer: size,
  vocab_size: size,
})

const paraphraser = z.object({ variant: z.literal('transformer-sent'), lang: z.string() })

function describe(checkpoint: Checkpoint): ModelDescription {
  const { id, revision, type, languages } = checkpoint
  const config = checkpoint.config(sizes)
  const layers = config.encoder_layers ?? config.num_hidden_layers ?? config.n_layers ?? config.n_layer
  return {
    id,
    revision,
    type,
    architecture: config.architectures?.[0],
    languages,
    layers,
    vocabularySize: config.vocab_size,
    paraphrases: paraphraser.safeParse(checkpoint.config(z.unknown())).data?.lang,
  }
}

/**
 * Models on ONNX Runtime. Opening costs nothing: each model is fetched and loaded when first asked for, and once.
 * A model that runs blocks its thread, so a server keeps this in a worker.
 */
export function openModels(options: RuntimeOptions = {}): Models {
  const runtime = new Runtime(options)
  const loaded = new WeakMap<Checkpoint, Map<string, Promise<unknown>>>()

  async function once<Model>(id: string, role: string, load: (on: Runtime, from: Checkpoint) => Promise<Model>) {
    const checkpoint = await runtime.checkpoint(id)
    const roles = loaded.get(checkpoint) ?? new Map<string, Promise<unknown>>()
    loaded.set(checkpoint, roles)
    if (!roles.has(role)) {
      const loading = load(runtime, checkpoint)
      roles.set(role, loading)
      loading.catch(() => roles.delete(role))
    }
    return roles.get(role) as Promise<Model>
  }

  const chatModel = (id: string, weights: WeightFormat) =>
    once(id, `chat in ${weights}`, (on, from) => loadChatModel(on, from, weights, options.signal))

  async function languageModel(id: string, from: Checkpoint, weights: WeightFormat): Promise<LanguageModel> {
    if (LLAMA_TYPES.includes(from.type)) return asLanguageModel(await chatModel(id, weights), from)
    if (from.type !== 'gpt2') throw from.unsupported('perplexity', ['gpt2', ...LLAMA_TYPES])
    if (weights === 'float32') return loadLanguageModel(runtime, from)
    throw new ParaPanelError('invalid', `The model ${id} is a GPT-2, which runs only with "weights" set to float32.`)
  }

  return {
    device: () => runtime.device,
    identify: async (id) => describe(await runtime.checkpoint(id)),
    embedder: (id) => once(id, 'embedder', loadEmbedder),
    tokenMatcher: (id, layer) => once(id, `layer ${layer}`, (on, from) => loadTokenMatcher(on, from, layer)),
    languageModel: (id, weights = 'float32') =>
      once(id, `language model in ${weights}`, (_, from) => languageModel(id, from, weights)),
    chatModel,
    pairClassifier: (id) => once(id, 'classifier', loadPairClassifier),
    pairReader: (id) => once(id, 'pair reader', loadPairReader),
    entityTagger: (id) => once(id, 'tagger', loadEntityTagger),
    seq2seq: (id) => once(id, 'seq2seq', loadSeq2Seq),
    corpg: (id) => once(id, 'corpg', loadCorpg),
    close: () => runtime.close(),
  }
}
