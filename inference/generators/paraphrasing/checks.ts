import { fcsFuzzy } from '../../metrics/facts/fcs'
import { nameModel } from '../../metrics/facts/name-tagger'
import { meaningModels } from '../../metrics/meaning/fits'
import { meaning } from '../../metrics/meaning/meaning'
import { checkWording } from '../../metrics/meaning/wording'
import type { Metric, TextPair } from '../../metrics/metric'
import { entailment } from '../../metrics/neural/entailment'
import type { GeneratorContext } from '../generator'
import { findFault } from '../rewriting/find-fault'

type Context = GeneratorContext<{ minMeaning: number }>

/** Why a candidate was turned down, from the first check to the last. */
export const OBJECTIONS = ['wording', 'facts', 'meaning'] as const
export type Objection = (typeof OBJECTIONS)[number]

/** `meaning` forgives a lost detail as raters do. Entailment does not, and costs nothing, since `meaning` has computed it. */
const MIN_ENTAILMENT = 0.7

const metricContext = ({ options }: Metric, { lang, models }: Context, given = {}) => ({
  lang,
  models,
  options: options.parse(given),
})

/** The pairs that reach a score. One that cannot be scored does not. */
async function reaching(least: number, metric: Metric, pairs: TextPair[], context: Context, options = {}) {
  if (pairs.length === 0) return []
  const findings = await metric.count(pairs, metricContext(metric, context, options))
  return pairs.filter((_, at) => {
    const { counts } = findings[at]
    return counts && metric.pairScore(counts) >= least
  })
}

export const checkModels = (lang: string): string[] => [nameModel(lang), ...meaningModels(lang)]

/** Each check is cited by the digest of its metric's signature, which names up to three models. */
export async function checkFields(context: Context) {
  const cite = (metric: Metric) => metric.signature(metricContext(metric, context))
  return { facts: await cite(fcsFuzzy), meaning: await cite(meaning), minMeaning: context.options.minMeaning }
}

const OPEN_END = /[,;:]["'”“’»«]?$/

/** What can be told without a model. A candidate that words much anew has to lose some of the source's words. */
export function plainObjection({ source, output }: TextPair, lang: string): Objection | undefined {
  const fault = findFault(source, output, lang)
  if (fault === 'unchanged') return 'wording'
  if (fault === 'numbers' || fault === 'names' || fault === 'negation') return 'facts'
  const { swapped, attributionLost } = checkWording({ source, output }, lang)
  const brokenOff = OPEN_END.test(output) && !OPEN_END.test(source)
  if ((fault && fault !== 'omission') || swapped || attributionLost || brokenOff || output.includes('\n'))
    return 'meaning'
}

/** Runs the fact check, and then the costlier meaning check on what is left. */
export async function findObjections(pairs: TextPair[], context: Context): Promise<(Objection | undefined)[]> {
  const factual = await reaching(1, fcsFuzzy, pairs, context)
  const alike = await reaching(context.options.minMeaning, meaning, factual, context)
  const [model] = meaningModels(context.lang)
  const entailed = await reaching(MIN_ENTAILMENT, entailment, alike, context, { model })
  return pairs.map((pair) => (entailed.includes(pair) ? undefined : factual.includes(pair) ? 'meaning' : 'facts'))
}
