import type { ModelIdentity, Models } from '../models/models'
import { formatSignature } from '../signature'
import type { Corpus } from './article-filters'
import { collectSentences } from './collect-sentences'
import { keepParaphrases, searchMethod, searchPairs } from './find-pairs'
import { KeptVectors } from './kept-vectors'
import type { MiningOptions } from './options'
import { prepareEmbedding, type PreparedEmbedding } from './prepare-embedding'
import { vectorsFromBytes, type Vectors } from './vectors'

export interface MiningContext {
  lang: string
  options: MiningOptions
  models: Models
  /** A folder that keeps embeddings between runs. */
  keepIn?: string
  onNotice?(message: string): void
  onProgress?(stage: 'embed' | 'search', done: number, total: number): void
}

const SENTENCES_PER_CHUNK = 1024

export function miningSignature(lang: string, options: MiningOptions, model: ModelIdentity, sentences: number): string {
  const { countries, minSourceArticles, minCharacters, finalPunctuation, ...always } = options
  const filters = options.filter ? { countries, minSourceArticles, minCharacters, finalPunctuation } : {}
  return formatSignature('mine', 2, { ...always, ...filters, lang, model, search: searchMethod(sentences, options) })
}

/** The vectors of all texts. The model is loaded only if some are not kept already. */
async function embedAll(texts: string[], embedding: PreparedEmbedding, context: MiningContext): Promise<Vectors> {
  let all: Vectors | undefined
  const done = new Uint8Array(texts.length)
  const place = (position: number, vector: Float32Array) => {
    all ??= { data: new Float32Array(texts.length * vector.length), dimensions: vector.length }
    all.data.set(vector, position * vector.length)
    done[position] = 1
  }
  const kept = context.keepIn === undefined ? undefined : new KeptVectors(context.keepIn, embedding.model)
  await kept?.read(texts.map(embedding.keyOf), place)

  // A model pads the sentences that it reads together to one length, so sorting them by length saves work.
  const missing = [...texts.keys()].filter((at) => !done[at]).sort((a, b) => texts[a].length - texts[b].length)
  const characters = (positions: number[]) => positions.reduce((sum, at) => sum + texts[at].length, 0)
  const total = characters(missing)
  for (let start = 0, embedded = 0; start < missing.length; start += SENTENCES_PER_CHUNK) {
    const positions = missing.slice(start, start + SENTENCES_PER_CHUNK)
    const vectors = await embedding.embedChunk(positions.map((at) => texts[at]))
    await kept?.write(vectors)
    positions.forEach((position, row) => place(position, vectorsFromBytes(vectors[row].vector)))
    context.onProgress?.('embed', (embedded += characters(positions)), total)
  }
  return all!
}

/** All steps of mining in one process. The platform runs the same steps as the tasks of a batch. */
export async function mine(corpus: Corpus, context: MiningContext) {
  const { lang, options } = context
  const { sentences, funnel, notices } = await collectSentences(corpus, lang, options)
  for (const notice of notices) context.onNotice?.(notice)
  const embedding = await prepareEmbedding(options.model, context)
  const texts = sentences.map(({ text }) => text)
  const vectors = await embedAll(texts, embedding, context)
  const matches = await searchPairs(vectors, options, (share) => context.onProgress?.('search', share, 1))
  const kept = keepParaphrases(matches, (position) => sentences[position], options.threshold)
  return {
    signature: miningSignature(lang, options, embedding.model, sentences.length),
    pairs: kept.pairs,
    funnel: [...funnel, ...kept.funnel],
    notices,
  }
}
