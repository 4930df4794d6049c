import { EMBEDDING_MODEL } from '../../models/catalog'
import { baseLanguage, wordSet } from '../../text/language'
import type { Readers } from './readings'
import type { Weights } from './signals'
import fitted from './weights.json'

export const READERS = {
  english: {
    nli: 'facebook/bart-large-mnli',
    embedder: EMBEDDING_MODEL,
    encoder: 'FacebookAI/roberta-base',
    layer: 10,
  },
  multilingual: {
    nli: 'joeddav/xlm-roberta-large-xnli',
    embedder: EMBEDDING_MODEL,
    encoder: 'google-bert/bert-base-multilingual-cased',
    layer: 9,
  },
} satisfies Record<string, Readers>

/** Weights with the models whose readings they were fitted on, each as `name@revision`. They suit no others. */
export interface Fit extends Weights {
  readers: Readers
}

/** The languages that both the multilingual NLI model and the embedder were trained on. */
const MULTILINGUAL = wordSet('ar bg de el es fr hi ru th tr ur vi zh')

export function fitFor(lang: string): Fit | undefined {
  const language = baseLanguage(lang)
  return language === 'en' ? fitted.english : MULTILINGUAL.has(language) ? fitted.multilingual : undefined
}

/** The hub names of the models that `meaning` needs for a language. None if it has no score for it. */
export function meaningModels(lang: string): string[] {
  const readers = fitFor(lang)?.readers
  return readers ? [readers.nli, readers.embedder, readers.encoder].map((id) => id.split('@')[0]) : []
}
