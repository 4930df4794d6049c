import { ParaPanelError } from '@/core/error'
import type { Models, TwoTexts } from '../../../models/models'
import type { SignatureValue } from '../../../signature'
import { languageGap, languageName } from '../choose-model'
import englishHead from './english-head.json'
import { headDigest, parseHead, readHead, type OrderHead } from './head'
import { classifierJudge, headJudge, type Judge } from './judges'

export interface OrderScorer {
  /** The probability that each pair is in order: 0 for a sentence followed by itself, null if it cannot be read. */
  judge: Judge
  /** The same, with even odds where a pair cannot be read. */
  probabilities(pairs: TwoTexts[]): Promise<number[]>
}

export type OrderModel =
  { reason: string } | { signature: Record<string, SignatureValue>; load(): Promise<OrderScorer> }

function scorerOf(judgePairs: Judge): OrderScorer {
  // A repeat reads the same either way round, so its even odds would otherwise pass for coherence.
  const judge: Judge = async (pairs) => (await judgePairs(pairs)).map((p, i) => (pairs[i][0] === pairs[i][1] ? 0 : p))
  return { judge, probabilities: async (pairs) => (await judge(pairs)).map((p) => p ?? 0.5) }
}

/** One wording for pages and the command line, since a reason is stored with the results. */
const fitAdvice = (lang: string) =>
  `The option "model" needs a head for ${languageName(lang)}, which whoever runs ParaPanel can make with "parapanel fit-order".`

async function withHead(models: Models, lang: string, head: OrderHead): Promise<OrderModel> {
  if (languageGap(head.model, [head.lang], lang)) {
    const gap = `The sentence-order model knows ${languageName(head.lang)}, but not ${languageName(lang)}.`
    return { reason: `${gap} ${fitAdvice(lang)}` }
  }
  const signature = { model: await models.identify(head.model), head: headDigest(head) }
  return { signature, load: async () => scorerOf(await headJudge(models, head)) }
}

async function withClassifier(models: Models, lang: string, id: string, label: string): Promise<OrderModel> {
  const model = await models.identify(id)
  const gap = languageGap(model.id, model.languages, lang)
  if (gap) return { reason: `${gap} ${fitAdvice(lang)}` }
  if (!/ForSequenceClassification$|^AlbertForPreTraining$/.test(model.architecture ?? '')) {
    throw new ParaPanelError('invalid', `The model ${model.id} has no sentence-order head.`, [], {
      form: 'Choose another model, or ask whoever runs this server to fit a head for this one.',
      command: `Fit one with "parapanel fit-order --model ${id}", and name its file instead.`,
    })
  }
  const signature = { model, label: label || undefined }
  return { signature, load: async () => scorerOf(await classifierJudge(models, model.id, label)) }
}

/**
 * The model of P(first sentence comes before second). `model` is a head's JSON file, or a checkpoint with a head of
 * its own, whose `label` means "in order". By default it is the English head that ships with ParaPanel.
 */
export async function findOrderModel(models: Models, lang: string, model = '', label = ''): Promise<OrderModel> {
  if (!model) return withHead(models, lang, parseHead(englishHead))
  if (/\.json$/i.test(model)) return withHead(models, lang, await readHead(model))
  return withClassifier(models, lang, model, label)
}
