import { CHAT_MODELS } from './chat-model'

/** A model that a metric uses by default, or that the docs suggest. */
export interface CatalogModel {
  id: string
  /** What it serves, in a few words. */
  use: string
  /** About what its download takes, for a list that must not wait for the hub. */
  megabytes: number
  /** Given where it is narrow, so that another language is turned away before a download. */
  languages?: string[]
}

export const EMBEDDING_MODEL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2'
export const ORDER_ENCODER = 'albert/albert-base-v2'

export const modelCatalog: CatalogModel[] = [
  { id: EMBEDDING_MODEL, use: 'meaning, cosine and mining, 50 languages', megabytes: 480 },
  { id: 'sentence-transformers/all-MiniLM-L6-v2', use: 'a faster cosine, English', megabytes: 91, languages: ['en'] },
  { id: 'FacebookAI/roberta-large', use: 'BERTScore and ParaScore, English', megabytes: 1420, languages: ['en'] },
  { id: 'FacebookAI/roberta-base', use: 'meaning and a faster BERTScore, English', megabytes: 500, languages: ['en'] },
  {
    id: 'google-bert/bert-base-multilingual-cased',
    use: 'meaning, BERTScore and ParaScore, other languages',
    megabytes: 716,
  },
  { id: 'openai-community/gpt2', use: 'perplexity, English', megabytes: 549, languages: ['en'] },
  { id: 'openai-community/gpt2-large', use: 'perplexity as in the paper', megabytes: 3250, languages: ['en'] },
  { id: ORDER_ENCODER, use: 'COH and coherence graphs, English', megabytes: 49, languages: ['en'] },
  { id: 'facebook/bart-large-mnli', use: 'meaning and entailment, English', megabytes: 1631, languages: ['en'] },
  { id: 'joeddav/xlm-roberta-large-xnli', use: 'meaning, German and others', megabytes: 2249 },
  { id: 'dslim/bert-base-NER', use: 'FCS, English', megabytes: 434, languages: ['en'] },
  { id: 'Davlan/bert-base-multilingual-cased-ner-hrl', use: 'FCS, German and others', megabytes: 709 },
  { id: CHAT_MODELS.english, use: 'paraphrase and the local chat model, English', megabytes: 3425, languages: ['en'] },
  { id: CHAT_MODELS.multilingual, use: 'paraphrase and the local chat model, other languages', megabytes: 8057 },
  { id: 'google/flan-t5-base', use: 'rewriting, CoRPG and back-translation', megabytes: 993 },
  { id: 'google-t5/t5-small', use: 'a faster back-translation', megabytes: 244 },
  { id: 'google/flan-t5-small', use: 'a faster rewriting, and the t5 preset of CoRPG', megabytes: 310 },
]
