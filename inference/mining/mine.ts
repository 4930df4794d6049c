import { ParaPanelError } from '@/core/error'
import { languageGap } from '../metrics/neural/choose-model'
import type { ModelIdentity, Models } from '../models/models'
import { formatSignature } from '../signature'
import type { Corpus } from './article-filters'
import { collectSentences } from './collect-sentences'
import { keepParaphrases, searchMethod, searchPairs } from './find-pairs'
import { KeptVectors } from './kept-vectors'
import type { MiningOptions } from './options'
import { embedSentences, sliceVectors, type Vectors } from './vectors'

export interface MiningContext {
  lang: string
  options: MiningOptions
  models: Models
  /** A folder that keeps embeddings between runs. */
  keepIn?: string
  onNotice?(message: string): void
  onProgress?(stage: 'embed' | 'search', done: number, total: number): void
}

const SENTENCES_PER_SHARD = 1024

/** Names the embedding model, and refuses one that does not know the language. */
export async function miningModel(models: Models, lang: string, options: MiningOptions): Promise<ModelIdentity> {
  const { id, revision, languages } = await models.identify(options.model)
  const gap = languageGap(id, languages, lang)
  if (gap) throw new ParaPanelError('invalid', `${gap} Choose another embedding model.`)
  return { id, revision }
}

export function miningSignature(lang: string, options: MiningOptions, model: ModelIdentity, sentences: number): string {
  const { countries, minSourceArticles, minCharacters, finalPunctuation, ...always } = options
  const filters = options.filter ? { countries, minSourceArticles, minCharacters, finalPunctuation } : {}
  return formatSignature('mine', 1, { ...always, ...filters, lang, model, search: searchMethod(sentences, options) })
}

/** The vectors of all texts. The model is loaded only if some are not kept already. */
async function embedAll(texts: string[], model: ModelIdentity, context: MiningContext): Promise<Vectors> {
  let all: Vectors | undefined
  const done = new Uint8Array(texts.length)
  const place = (position: number, vector: Float32Array) => {
    all ??= { data: new Float32Array(texts.length * vector.length), dimensions: vector.length }
    all.data.set(vector, position * vector.length)
    done[position] = 1
  }
  const kept = context.keepIn === undefined ? undefined : new KeptVectors(context.keepIn, model)
  await kept?.read(texts, place)

  // Sentences of like length share a batch with little padding.
  const missing = [...texts.keys()].filter((at) => !done[at]).sort((a, b) => texts[a].length - texts[b].length)
  const characters = (positions: number[]) => positions.reduce((sum, at) => sum + texts[at].length, 0)
  const total = characters(missing)
  for (let start = 0, embedded = 0; start < missing.length; start += SENTENCES_PER_SHARD) {
    const positions = missing.slice(start, start + SENTENCES_PER_SHARD)
    const shard = positions.map((at) => texts[at])
    const vectors = await embedSentences(shard, await context.models.embedder(context.options.model))
    await kept?.write(shard, vectors)
    positions.forEach((position, row) => place(position, sliceVectors(vectors, row, row + 1)))
    context.onProgress?.('embed', (embedded += characters(positions)), total)
  }
  return all!
}

/** All steps of mining in one process. The platform runs the same steps as separate jobs. */
export async function mine(corpus: Corpus, context: MiningContext) {
  const { lang, options } = context
  const { sentences, funnel, notices } = await collectSentences(corpus, lang, options)
  for (const notice of notices) context.onNotice?.(notice)
  const model = await miningModel(context.models, lang, options)
  const texts = sentences.map(({ text }) => text)
  const vectors = await embedAll(texts, model, context)
  const matches = await searchPairs(vectors, options, (share) => context.onProgress?.('search', share, 1))
  const kept = keepParaphrases(matches, (position) => sentences[position], options.threshold)
  return {
    signature: miningSignature(lang, options, model, sentences.length),
    pairs: kept.pairs,
    funnel: [...funnel, ...kept.funnel],
    notices,
  }
}
