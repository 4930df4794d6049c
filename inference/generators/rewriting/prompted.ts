import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { fillPrompt, languageName } from '../../chat/fill-prompt'
import { splitRevision } from '../../models/revision'
import type { Seq2Seq } from '../../models/seq2seq'
import { formatSignature } from '../../signature'
import { baseLanguage } from '../../text/language'
import type { Forecast, GeneratorContext } from '../generator'
import { entailmentModels } from './keep-entailed'
import { modelOption, rewritingOptions } from './options'
import { rewriteOnce } from './rewrite-once'
import { embeddingModelOf, rewriteUnits, rewritingFields, type Rewritten } from './rewrite-units'

export const DEFAULT_MODEL = 'google/flan-t5-base'
/** Measured with the defaults on two cores. See docs/measurements.md. */
const SECONDS_PER_SENTENCE = 1.5
const SENTENCE_PROMPT = 'Rewrite the following sentence in different words, keeping the meaning: {text}'

export const promptOptions = {
  model: modelOption('Model', 'A T5 or BART checkpoint, by hub name or folder.', DEFAULT_MODEL).refine(
    Boolean,
    'must name a model',
  ),
  prompt: z
    .string()
    .refine((prompt) => prompt === '' || prompt.includes('{text}'), 'must hold {text}')
    .default('')
    .meta({ title: 'Prompt', multiline: true, advanced: true })
    .describe('What the model reads, with {text} for the text. Empty means an instruction for T5, and none for BART.'),
}

/** A prompted model copies unless it is pushed. A paraphraser from `train-corpg` has learnt to reword, and needs less. */
const TRAINED_PUSH = 1 / 3

export const sentenceOptions = z.strictObject({ ...promptOptions, ...rewritingOptions({ penalty: 3, select: true }) })
export type PromptedContext = GeneratorContext<z.infer<typeof sentenceOptions>>

function checkLanguage({ lang, options }: Pick<PromptedContext, 'lang' | 'options'>): void {
  if (splitRevision(options.model).repository !== DEFAULT_MODEL || baseLanguage(lang) === 'en') return
  const advice = `Use back-translate, or name a model that knows ${languageName(lang)}.`
  throw new ParaPanelError('invalid', `${DEFAULT_MODEL} rewrites only English. ${advice}`)
}

export function forecastRewriting(options: PromptedContext['options'], lang: string): Forecast {
  checkLanguage({ lang, options })
  return {
    models: [
      options.model,
      ...(options.select ? [embeddingModelOf({ lang, options }), ...entailmentModels(options)] : []),
    ],
    secondsPerSentence: options.model === DEFAULT_MODEL ? SECONDS_PER_SENTENCE : undefined,
  }
}

/** Identifies the model, and settles the options that depend on it. */
async function settle(context: PromptedContext) {
  checkLanguage(context)
  const { lang, options } = context
  const identity = await context.models.identify(options.model)
  const { paraphrases } = identity
  if (paraphrases && baseLanguage(paraphrases) !== baseLanguage(lang)) {
    const [own, asked] = [paraphrases, lang].map(languageName)
    throw new ParaPanelError('invalid', `${options.model} was trained on ${own}, and these texts are ${asked}.`)
  }
  const penalty = options.penalty * (paraphrases ? TRAINED_PUSH : 1)
  return { identity, settled: { ...context, options: { ...options, penalty } } }
}

export async function promptedFields(context: PromptedContext) {
  const { identity } = await settle(context)
  return { ...(await rewritingFields(context)), model: identity, prompt: context.options.prompt || undefined }
}

/** Loads the model, and gives a function from a text to what the model reads for it. */
export async function openPrompted(context: PromptedContext, instruction: string) {
  const { identity, settled } = await settle(context)
  const model: Seq2Seq = await context.models.seq2seq(context.options.model)
  const instructed = model.family.endsWith('t5') && !identity.paraphrases
  const template = context.options.prompt || (instructed ? instruction : '{text}')
  const promptFor = (text: string) => fillPrompt(template, { text, language: languageName(context.lang) })
  return { model, settled, promptFor }
}

export const rewriteSignature = async (context: PromptedContext): Promise<string> =>
  formatSignature('rewrite', 2, await promptedFields(context))

export async function rewriteSentences(sentences: string[], context: PromptedContext): Promise<Rewritten[]> {
  const signature = await rewriteSignature(context)
  return rewriteOnce(sentences, { models: context.models, signature }, async (missing) => {
    const { model, settled, promptFor } = await openPrompted(context, SENTENCE_PROMPT)
    const requests = missing.map((original) => ({ original, prompt: promptFor(original) }))
    return rewriteUnits(model, requests, settled)
  })
}
