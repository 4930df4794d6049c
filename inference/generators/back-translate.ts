import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { languageName } from '../chat/fill-prompt'
import type { Seq2Seq } from '../models/seq2seq'
import { formatSignature } from '../signature'
import { baseLanguage } from '../text/language'
import type { Generator, GeneratorContext } from './generator'
import { bySentence } from './rewriting/by-sentence'
import { modelOption, rewritingOptions } from './rewriting/options'
import { propose, type RewriteRequest } from './rewriting/propose'
import { rewriteUnits, rewritingFields, type Rewritten } from './rewriting/rewrite-units'

const options = z.strictObject({
  pivot: z
    .string()
    .regex(/^([a-z]{2,3})?$/, 'must be a language code, such as de')
    .default('')
    .meta({ title: 'Pivot language' })
    .describe('A language code. Empty means de for English, and en for other languages.'),
  model: modelOption('Model for the way there', 'A Marian or T5 checkpoint. Empty means a T5 model for the languages.'),
  returnModel: modelOption('Model for the way back', 'The same, from the pivot language.'),
  // Two translations go wrong more often than one rewrite, so the bar is higher.
  ...rewritingOptions({ penalty: 0, select: true, minCosine: 0.93 }),
})
type Context = GeneratorContext<z.infer<typeof options>>

/** The languages that T5 was taught to translate English into. Flan-T5 also learnt the way back, but writes them badly. */
const T5_LANGUAGES = ['de', 'fr', 'ro']
const PIVOT_BEAMS = 3

interface Leg {
  from: string
  to: string
  model: string
}

function leg(from: string, to: string, named: string): Leg {
  if (named) return { from, to, model: named }
  if (from === 'en' && T5_LANGUAGES.includes(to)) return { from, to, model: 'google-t5/t5-small' }
  if (to === 'en' && T5_LANGUAGES.includes(from)) return { from, to, model: 'google/flan-t5-base' }
  const direction = `from ${languageName(from)} to ${languageName(to)}`
  throw new ParaPanelError('invalid', `No default model translates ${direction}. Name one in model and returnModel.`)
}

function route({ lang, options }: Context) {
  const own = baseLanguage(lang)
  const pivot = options.pivot || (own === 'en' ? 'de' : 'en')
  if (pivot === own) throw new ParaPanelError('invalid', 'The pivot must differ from the language of the texts.')
  return { pivot, there: leg(own, pivot, options.model), back: leg(pivot, own, options.returnModel) }
}

const promptFor = ({ family }: Seq2Seq, { from, to }: Leg, text: string) =>
  family.endsWith('t5') ? `translate ${languageName(from)} to ${languageName(to)}: ${text}` : text

async function roundTrip(sentences: string[], context: Context): Promise<Rewritten[]> {
  const { there, back } = route(context)
  const first = await context.models.seq2seq(there.model)
  const outward = sentences.map((original) => ({ original, prompt: promptFor(first, there, original) }))
  const pivots = await propose(first, outward, { kind: 'beam', beams: PIVOT_BEAMS })

  const second = await context.models.seq2seq(back.model)
  const requests = pivots.flatMap(({ candidates: [pivot] }, at): RewriteRequest[] =>
    pivot ? [{ original: sentences[at], prompt: promptFor(second, back, pivot) }] : [],
  )
  const returned = await rewriteUnits(second, requests, context)
  let next = 0
  return pivots.map(({ note, tooLong }, at) => {
    if (!note) return returned[next++]
    return context.options.select && !tooLong ? { text: sentences[at], kept: true } : { text: null, note }
  })
}

export const backTranslate: Generator<z.infer<typeof options>> = {
  name: 'back-translate',
  label: 'Back-translate',
  description: 'Translates each sentence into another language and back. It serves German as well as English.',
  needs: 'model',
  options,
  async signature(context) {
    const { pivot, there, back } = route(context)
    const model = await context.models.identify(there.model)
    const returnModel = await context.models.identify(back.model)
    return formatSignature('back-translate', 2, { ...(await rewritingFields(context)), pivot, model, returnModel })
  },
  generate: (texts, context) =>
    bySentence(texts, context.lang, { rewrite: (sentences) => roundTrip(sentences, context) }),
}
