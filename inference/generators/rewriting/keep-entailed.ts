import { ParaPanelError } from '@/core/error'
import { chooseModel } from '../../metrics/neural/choose-model'
import { entailment } from '../../metrics/neural/entailment'
import type { GeneratorContext } from '../generator'
import type { RewritingOptions } from './options'

type Context = GeneratorContext<RewritingOptions>

const NLI = { byLanguage: { en: 'facebook/bart-large-mnli' }, kind: 'an NLI model' }

async function nliModel({ models, lang }: Context) {
  const { model } = await chooseModel(models, lang, '', NLI)
  if (model) return model
  throw new ParaPanelError('invalid', 'minEntailment works only for English texts. Set it to 0.')
}

export const entailmentModels = ({ minEntailment }: RewritingOptions): string[] =>
  minEntailment > 0 ? [NLI.byLanguage.en] : []

export async function entailmentFields(context: Context) {
  const { minEntailment } = context.options
  return minEntailment > 0 ? { minEntailment, entailmentModel: await nliModel(context) } : {}
}

/** Drops each chosen candidate that does not follow from its source, or that its source does not follow from. */
export async function keepEntailed(requests: { original: string }[], chosen: (string | undefined)[], context: Context) {
  const { models, lang, options } = context
  if (options.minEntailment === 0) return chosen
  const pairs = chosen.flatMap((output, at) => (output ? [{ source: requests[at].original, output }] : []))
  const settings = entailment.options.parse({ model: (await nliModel(context)).id })
  const findings = await entailment.count(pairs, { models, lang, options: settings })
  let next = 0
  return chosen.map((output) => {
    const counts = output ? findings[next++].counts : null
    return counts && entailment.pairScore(counts) >= options.minEntailment ? output : undefined
  })
}
