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

export async function promptedFields(context: PromptedContext) {
  checkLanguage(context)
  const { model, prompt } = context.options
  return {
    ...(await rewritingFields(context)),
    model: await context.models.identify(model),
    prompt: prompt || undefined,
  }
}

/** Loads the model, and gives a function from a text to what the model reads for it. */
export async function openPrompted(context: PromptedContext, instruction: string) {
  checkLanguage(context)
  const model: Seq2Seq = await context.models.seq2seq(context.options.model)
  const template =
    context.options.prompt || (model.family.endsWith('t5') && !model.paraphrases ? instruction : '{text}')
  return { model, promptFor: (text: string) => fillPrompt(template, { text, language: languageName(context.lang) }) }
}

export const rewriteSignature = async (context: PromptedContext): Promise<string> =>
  formatSignature('rewrite', 2, await promptedFields(context))

export async function rewriteSentences(sentences: string[], context: PromptedContext): Promise<Rewritten[]> {
  const signature = await rewriteSignature(context)
  return rewriteOnce(sentences, { models: context.models, signature }, async (missing) => {
    const { model, promptFor } = await openPrompted(context, SENTENCE_PROMPT)
    const requests = missing.map((original) => ({ original, prompt: promptFor(original) }))
    return rewriteUnits(model, requests, context)
  })
}
