import { createHash } from 'node:crypto'
import { copyFile, mkdir, open, readdir } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { MOST_SENTENCES } from '../generators/ordering/order-scorer'
import { SENTENCE_TOKENS, type CorpgSettings, type Variant } from '../models/corpg'
import type { Checkpoint } from '../onnx/checkpoint/checkpoint'
import { isFolder } from '../onnx/store/names'
import { readDocuments, type Dataset } from './dataset'
import { writeRecordFile } from './files'
import { ADAPTER_RANK, GRAPH_WIDTH, type Preset } from './presets'

export interface Design {
  preset: Preset
  variant: Variant
  epsilon: number
  diversity: number[]
  seed: number
}

const count = z.int().positive()
const t5Settings = z.object({
  vocab_size: count,
  d_model: count,
  d_kv: count,
  d_ff: count,
  num_heads: count,
  num_layers: count,
  num_decoder_layers: count.nullish(),
  feed_forward_proj: z.enum(['relu', 'gated-gelu']).optional(),
  tie_word_embeddings: z.boolean().optional(),
  scale_decoder_outputs: z.boolean().optional(),
  relative_attention_num_buckets: count.default(32),
  relative_attention_max_distance: count.default(128),
  layer_norm_epsilon: z.number().default(1e-6),
  decoder_start_token_id: z.int().default(0),
  eos_token_id: z.int().default(1),
})

/** The model's config.json. */
export function configOf(base: Checkpoint, dataset: Dataset, { preset, variant, epsilon }: Design) {
  if (base.type !== 't5' && base.type !== 'mt5') throw base.unsupported('starting CoRPG', ['t5', 'mt5'])
  const given = base.config(t5Settings)
  const tied = given.tie_word_embeddings ?? base.type === 't5'
  const transformer = preset.sizes
    ? { ...given, ...preset.sizes, feed_forward_proj: 'relu', tie_word_embeddings: true, scale_decoder_outputs: true }
    : {
        ...given,
        num_decoder_layers: given.num_decoder_layers ?? given.num_layers,
        feed_forward_proj: given.feed_forward_proj ?? (base.type === 't5' ? 'relu' : 'gated-gelu'),
        tie_word_embeddings: tied && !base.weights.has('lm_head.weight'),
        scale_decoder_outputs: given.scale_decoder_outputs ?? tied,
      }
  const adapters = preset.stage && {
    base_model: isFolder(base.id) ? base.folder : base.id,
    base_revision: base.revision,
    adapter_rank: ADAPTER_RANK,
  }
  if (preset.stage === 'sentences') {
    return { model_type: base.type, variant: 'transformer-sent', lang: dataset.lang, ...adapters, ...transformer }
  }
  const width = adapters ? GRAPH_WIDTH : transformer.d_model
  return {
    model_type: 'corpg',
    format: adapters ? 'parapanel-corpg-2' : 'parapanel-corpg-1',
    ...(adapters && { ...adapters, graph_width: width }),
    variant,
    graph_heads: [8, 4, 2, 1].find((heads) => width % heads === 0)!,
    epsilon,
    lang: dataset.lang,
    order_model: dataset.orderModel,
    order_label: dataset.orderLabel,
    ...transformer,
  } satisfies CorpgSettings
}

const TOKENIZER_FILES = ['tokenizer.json', 'tokenizer_config.json', 'special_tokens_map.json', 'spiece.model']

/** All of a model but its weights. One that has a base uses the tokenizer there. */
export async function writeModelFiles(folder: string, base: Checkpoint, config: object): Promise<void> {
  await mkdir(folder, { recursive: true })
  const wanted = 'base_model' in config ? [] : TOKENIZER_FILES
  for (const name of (await readdir(base.folder)).filter((name) => wanted.includes(name))) {
    await copyFile(path.join(base.folder, name), path.join(folder, name))
  }
  await writeRecordFile(path.join(folder, 'config.json'), config)
}

/** A sentence paraphraser takes each sentence for a document. */
async function* examplesOf(data: string, bySentence: boolean) {
  for await (const document of readDocuments(data, 'train')) {
    const { source, target = [] } = document
    if (!bySentence) yield document
    else yield* source.map((sentence, at) => ({ source: [sentence], target: [target[at]], probabilities: [[0]] }))
  }
}

/** Tokenises with the code that generation uses, so that the trainer needs no tokenizer and cannot differ from it. */
export async function writeExamples(
  file: string,
  data: string,
  { tokenizer }: Checkpoint,
  end: number,
  bySentence = false,
) {
  const encode = (sentences: string[] = []) => sentences.map((sentence) => [...tokenizer.encode(sentence), end])
  const hash = createHash('sha256')
  let [documents, tooLong, tokens, unknown] = [0, 0, 0, 0]
  const output = await open(file, 'w')
  try {
    for await (const document of examplesOf(data, bySentence)) {
      const [source, target] = [encode(document.source), encode(document.target)]
      if (source.length > MOST_SENTENCES || [...source, ...target].some(({ length }) => length > SENTENCE_TOKENS)) {
        tooLong++
        continue
      }
      const line = `${JSON.stringify({ source, target, probabilities: document.probabilities })}\n`
      hash.update(line)
      await output.writeFile(line)
      documents++
      tokens += target.flat().length
      unknown += target.flat().filter((token) => token === tokenizer.unknownId).length
    }
  } finally {
    await output.close()
  }
  if (documents === 0) throw new ParaPanelError('invalid', `${data} holds no document to train on.`)
  return { documents, tooLong, unknownShare: unknown / tokens, digest: hash.digest('hex').slice(0, 12) }
}
