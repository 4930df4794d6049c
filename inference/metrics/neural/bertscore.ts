import { z } from 'zod'
import type { Finding, MetricContext, TextPair } from '../metric'
import { referencesOf } from '../references'
import { bertScoreDefaults, defaultLayer, publishedBaseline } from './bertscore-models'
import { chooseModel, languageName } from './choose-model'
import { modelOption, neuralMetric, scored } from './neural-metric'

export const bertScoreOptions = z.strictObject({
  model: modelOption('An encoder. By default roberta-large for English, and multilingual BERT for most others.'),
  layer: z.int().min(0).optional().meta({
    title: 'Layer',
    description: 'How many blocks to run. By default as in the bert-score package, or all for a model it lacks.',
    advanced: true,
  }),
})

/** Chooses the model and layer. `count` gives each pair's F1 after `adjust`. */
export async function setUpBertScore({ models, lang, options }: MetricContext<z.output<typeof bertScoreOptions>>) {
  const { model, reason } = await chooseModel(models, lang, options.model, bertScoreDefaults)
  if (!model) return { reason }
  const layer = options.layer ?? defaultLayer(model)
  return {
    signature: { model, layer, idf: false },
    async count(pairs: TextPair[], adjust: (f1: number, pair: TextPair) => number = (f1) => f1) {
      const matcher = await models.tokenMatcher(model.id, layer)
      const matches = await matcher.match(pairs.map(({ source, output }) => [source, output]))
      return matches.map((match, i) => {
        if (!match) return { counts: [adjust(0, pairs[i])], note: 'A text has no token that the model reads.' }
        const { precision, recall, windows } = match
        return scored(adjust((2 * precision * recall) / (precision + recall), pairs[i]), windows)
      })
    },
  }
}

export const bertScore = neuralMetric({
  name: 'bertscore',
  version: 1,
  label: 'BERTScore',
  description: 'How well each token finds a counterpart in the other text, by contextual embeddings (F1).',
  measures: 'meaning',
  more: 'higher',
  range: [null, 1],
  options: bertScoreOptions,
  ofEmpty: () => 0,
  setUp: setUpBertScore,
})

export const bertScoreRef = neuralMetric({
  name: 'bertscore-ref',
  builtOn: 'bertscore',
  version: 1,
  label: 'BERTScore to references',
  description: 'BERTScore (F1) between the output and the reference that it matches best.',
  measures: 'quality',
  more: 'higher',
  range: [null, 1],
  options: bertScoreOptions,
  usesReferences: true,
  outputOnly: true,
  ofEmpty: () => 0,
  async setUp(context) {
    const raw = await setUpBertScore(context)
    if (!raw.signature) return raw
    return {
      signature: { ...raw.signature, nrefs: context.referenceCount },
      async count(pairs) {
        const byPair = pairs.map((pair) => referencesOf(pair).map((source) => ({ source, output: pair.output })))
        const findings = await raw.count(byPair.flat())
        const f1 = ({ counts }: Finding) => counts?.[0] ?? -Infinity
        return byPair.map(({ length }) => findings.splice(0, length).reduce((a, b) => (f1(b) > f1(a) ? b : a)))
      },
    }
  },
})

const rescale = (f1: number, baseline: number) => (f1 - baseline) / (1 - baseline)

export const bertScoreRescaled = neuralMetric({
  name: 'bertscore-rescaled',
  builtOn: 'bertscore',
  version: 1,
  label: 'BERTScore, rescaled',
  description: 'BERTScore, stretched so that unrelated sentences score about 0. The ranking stays the same.',
  measures: 'meaning',
  more: 'higher',
  range: [null, 1],
  options: bertScoreOptions.extend({
    baseline: z.number().min(-1).lt(1).optional().meta({
      title: 'Baseline',
      description: 'The BERTScore of unrelated sentences. By default the published one.',
      advanced: true,
    }),
  }),
  ofEmpty: ({ baseline }) => rescale(0, Number(baseline)),
  async setUp(context) {
    const raw = await setUpBertScore(context)
    if (!raw.signature) return raw
    const { model, layer } = raw.signature
    const baseline = context.options.baseline ?? publishedBaseline(model.id, layer, context.lang)
    if (baseline === undefined) {
      const setting = `${languageName(context.lang)} with layer ${layer} of ${model.id}`
      return { reason: `No baseline is known for ${setting}. Give one in the option "baseline", or use bertscore.` }
    }
    return {
      signature: { ...raw.signature, baseline },
      count: (pairs) => raw.count(pairs, (f1) => rescale(f1, baseline)),
    }
  },
})
