import { createHash } from 'node:crypto'
import { ParaPanelError } from '@/core/error'
import { isolateFailures } from '../isolate-failures'
import { languageGap } from '../metrics/neural/choose-model'
import type { ModelIdentity, Models } from '../models/models'
import { vectorsToBytes } from './vectors'

/** A key has this many ASCII characters. */
export const KEY_LENGTH = 22

/** A sentence's vector as it is kept, in the database and in a folder alike. */
export interface KeyedVector {
  key: string
  /** 32-bit floats. */
  vector: Uint8Array<ArrayBuffer>
}

export interface PreparedEmbedding {
  model: ModelIdentity
  /** Depends on the model's revision and the text. Databases hold these keys, so they must not change. */
  keyOf(text: string): string
  /**
   * One vector per sentence, in order. The search needs a vector for every sentence, so one that crashes the model, or
   * gets numbers that are not finite, is refused by name.
   */
  embedChunk(texts: string[]): Promise<KeyedVector[]>
}

/**
 * The one way in which the command and batches embed sentences for mining. It refuses a model that does not know the
 * language, and loads the model only when there is something to embed.
 */
export async function prepareEmbedding(
  name: string,
  { lang, models, signal }: { lang: string; models: Models; signal?: AbortSignal },
): Promise<PreparedEmbedding> {
  const { id, revision, languages } = await models.identify(name)
  const gap = languageGap(id, languages, lang)
  if (gap) throw new ParaPanelError('invalid', `${gap} Choose another embedding model.`)
  const keyOf = (text: string) =>
    createHash('sha256').update(`${revision}\n${text}`).digest('base64url').slice(0, KEY_LENGTH)
  const refuse = (text: string, cause: string) =>
    new ParaPanelError('invalid', `${id} cannot embed the sentence "${text.slice(0, 60).toWellFormed()}". ${cause}`)

  return {
    model: { id, revision },
    keyOf,
    async embedChunk(texts) {
      if (texts.length === 0) return []
      const embedder = await models.embedder(name)
      const results = await isolateFailures<string, Float32Array | string>(
        texts,
        (some) => embedder.embed(some),
        (note) => note,
        signal,
      )
      return results.map((result, at) => {
        if (typeof result === 'string') throw refuse(texts[at], result)
        if (!result.every(Number.isFinite)) throw refuse(texts[at], 'Its vector holds numbers that are not finite.')
        return { key: keyOf(texts[at]), vector: vectorsToBytes(result) }
      })
    },
  }
}
