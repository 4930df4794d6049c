import { z } from 'zod'
import { formatSignature, type SignatureValue } from '../../signature'
import { baseLanguage } from '../../text/language'
import { isBlank } from '../../text/normalize'
import type { ListedMetric } from '../listed-metric'
import type { Finding, MetricContext, TextPair } from '../metric'
import { NO_REFERENCE, referencesOf } from '../references'
import { meanScore } from '../system-score'

export const modelOption = (description: string) =>
  z.string().trim().max(500).default('').meta({ title: 'Model', description })

/** A metric with its model chosen, or why it has none for this language. */
export type Setup =
  | { reason: string }
  | {
      reason?: undefined
      signature: Record<string, SignatureValue>
      /** Gets only pairs with text on both sides, and at least one. */
      count(pairs: TextPair[]): Promise<Finding[]>
    }

type About =
  | 'name'
  | 'label'
  | 'description'
  | 'measures'
  | 'more'
  | 'range'
  | 'options'
  | 'readsAsWritten'
  | 'builtOn'
  | 'usesReferences'

export interface NeuralMetric<Options> extends Pick<ListedMetric<Options>, About> {
  version: number
  /** It does not read the source, which may therefore be empty. */
  outputOnly?: boolean
  /** The score of an empty output, where the metric has one. */
  ofEmpty?(signature: Record<string, SignatureValue>): number
  /** Chooses the model for the language and the options. */
  setUp(context: MetricContext<Options>): Promise<Setup>
}

/** A pair's score, with a note if the model read a text in several windows. */
export function scored(score: number, windows = 1): Finding {
  if (!Number.isFinite(score)) return { counts: null, note: 'The model gave no finite number for this pair.' }
  const note = `A text is longer than the model reads at once, and was scored in full, in ${windows} windows.`
  return windows > 1 ? { counts: [score], note } : { counts: [score] }
}

/** What all neural metrics share: one number per pair, its mean per system, and a reason wherever there is none. */
export function neuralMetric<Options>(definition: NeuralMetric<Options>): ListedMetric<Options> {
  const { version, outputOnly, ofEmpty, setUp, ...about } = definition
  const pairScore = (counts: number[]) => counts[0]
  return {
    ...about,
    needs: 'model',
    pairScore,
    systemScore: meanScore(pairScore),
    async signature(context) {
      const setup = await setUp(context)
      if (setup.reason === undefined) return formatSignature(about.name, version, setup.signature)
      // Each pair is stored with the reason under this signature, so the signature must change when the reason does.
      const fields = { lang: baseLanguage(context.lang), model: 'none', why: `${setup.reason}\n` }
      return formatSignature(about.name, version, fields)
    },
    async count(pairs, context) {
      const setup = await setUp(context)
      if (setup.reason !== undefined) return pairs.map(() => ({ counts: null, note: setup.reason }))
      const settled = pairs.map((pair): Finding | undefined => {
        const { source, output } = pair
        if (about.usesReferences && referencesOf(pair).length === 0) return NO_REFERENCE
        if (!outputOnly && isBlank(source)) return { counts: null, note: 'The source is empty.' }
        if (isBlank(output))
          return { counts: ofEmpty ? [ofEmpty(setup.signature)] : null, note: 'The output is empty.' }
      })
      const open = pairs.filter((_, i) => !settled[i])
      const findings = open.length > 0 ? await setup.count(open) : []
      let next = 0
      return settled.map((finding) => finding ?? findings[next++])
    },
  }
}
