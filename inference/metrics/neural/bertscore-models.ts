import type { ModelDescription } from '../../models/models'
import { splitRevision } from '../../models/revision'
import { baseLanguage } from '../../text/language'
import type { ModelDefaults } from './choose-model'

// Defaults, layers and baselines are those of bert-score 0.3.13 (Zhang et al. 2020, MIT licence).

export const bertScoreDefaults: ModelDefaults = {
  byLanguage: {
    en: 'FacebookAI/roberta-large',
    zh: 'google-bert/bert-base-chinese',
    tr: 'dbmdz/bert-base-turkish-cased',
    '*': 'google-bert/bert-base-multilingual-cased',
  },
  kind: 'an encoder',
  smaller: { 'FacebookAI/roberta-large': 'FacebookAI/roberta-base' },
}

interface Tuned {
  layer: number
  /** Type, layers and vocabulary size, by which a copy or a fine-tuned descendant is recognised. */
  shape?: string
  /** The mean F1 of unrelated sentences at that layer, by language. */
  baselines?: Partial<Record<string, number>>
}

// prettier-ignore
const TUNED = new Map<string, Tuned>(Object.entries({
  'FacebookAI/roberta-large': { layer: 17, shape: 'roberta 24 50265', baselines: { en: 0.83122575 } },
  'FacebookAI/roberta-base': { layer: 10, shape: 'roberta 12 50265', baselines: { en: 0.814463 } },
  'FacebookAI/roberta-large-mnli': { layer: 19, baselines: { en: 0.6896288 } },
  'distilbert/distilroberta-base': { layer: 5, shape: 'roberta 6 50265', baselines: { en: 0.8473319 } },
  'google-bert/bert-base-uncased': { layer: 9, shape: 'bert 12 30522', baselines: { en: 0.35219112 } },
  'google-bert/bert-large-uncased': { layer: 18, shape: 'bert 24 30522', baselines: { en: 0.42646673 } },
  'google-bert/bert-base-chinese': { layer: 8, shape: 'bert 12 21128', baselines: { zh: 0.54755783 } },
  'dbmdz/bert-base-turkish-cased': { layer: 10 },
  'allenai/scibert_scivocab_uncased': { layer: 8 },
  'distilbert/distilbert-base-uncased': { layer: 5, shape: 'distilbert 6 30522', baselines: { en: 0.66620487 } },
  'distilbert/distilbert-base-multilingual-cased': { layer: 5, shape: 'distilbert 6 119547', baselines: { en: 0.81623197 } },
  'albert/albert-base-v2': { layer: 9, baselines: { en: 0.56031275 } },
  'albert/albert-large-v2': { layer: 14, baselines: { en: 0.6370052 } },
  'microsoft/mpnet-base': { layer: 8 },
  'google-bert/bert-base-multilingual-cased': {
    layer: 9, shape: 'bert 12 119547',
    baselines: {
      cs: 0.604006, de: 0.6147353, en: 0.63146895, es: 0.6342529, et: 0.6106605, fi: 0.6107369,
      fr: 0.6252499, it: 0.62006223, lv: 0.614489, pt: 0.63099706, zh: 0.62803453,
    },
  },
  'FacebookAI/xlm-roberta-base': {
    layer: 9, shape: 'xlm-roberta 12 250002',
    baselines: {
      cs: 0.8010951, de: 0.809723, en: 0.81639785, es: 0.8232284, et: 0.8046123, fi: 0.8020057,
      fr: 0.81971085, it: 0.81542325, lv: 0.81327385, pt: 0.8175885, zh: 0.82975745,
    },
  },
  'FacebookAI/xlm-roberta-large': {
    layer: 17, shape: 'xlm-roberta 24 250002',
    baselines: {
      cs: 0.8250096, de: 0.83889884, en: 0.8525485, es: 0.8445116, et: 0.83119583, fi: 0.8361323,
      fr: 0.84175515, it: 0.8349814, lv: 0.8394039, pt: 0.8393744,
    },
  },
}))

/** The package's layer for this model or one of its shape. For any other, the last layer. */
export function defaultLayer({ id, type, layers = 0, vocabularySize }: ModelDescription): number {
  const shape = `${type} ${layers} ${vocabularySize}`
  return (
    (TUNED.get(splitRevision(id).repository) ?? [...TUNED.values()].find((tuned) => tuned.shape === shape))?.layer ??
    layers
  )
}

/** A baseline holds for one model, layer and language only. */
export function publishedBaseline(id: string, layer: number, lang: string): number | undefined {
  const tuned = TUNED.get(splitRevision(id).repository)
  return tuned?.layer === layer ? tuned.baselines?.[baseLanguage(lang)] : undefined
}
