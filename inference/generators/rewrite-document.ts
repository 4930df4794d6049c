import { z } from 'zod'
import { formatSignature } from '../signature'
import { alignSentences } from './align-sentences'
import type { Generated, Generator } from './generator'
import { rewritingOptions } from './rewriting/options'
import { repetitionPenalty } from './rewriting/penalties'
import { openPrompted, promptedFields, promptOptions } from './rewriting/prompted'
import { rewriteUnits, type Rewritten } from './rewriting/rewrite-units'

const PROMPT = 'Rewrite the following text in different words, keeping the meaning: {text}'
const REPEATED_TOKENS = 8
/** An output below this share of its source's length is called a summary. */
const SUMMARY = 0.7

const options = z.strictObject({ ...promptOptions, ...rewritingOptions({ penalty: 0, select: false }) })

function describe(source: string, result: Rewritten, lang: string): Generated {
  if (result.text === null) return { output: null, note: result.note }
  const generated = { output: result.text, provenance: alignSentences(source, result.text, lang) }
  const share = result.text.length / source.length
  if (result.kept) return { ...generated, note: 'It stayed unchanged: no candidate passed the checks.' }
  if (share >= SUMMARY) return generated
  return { ...generated, note: `Probably a summary: it has ${Math.round(100 * share)}% of the source's length.` }
}

export const rewriteDocument: Generator<z.infer<typeof options>> = {
  name: 'rewrite-document',
  label: 'Rewrite the whole text',
  description: 'Gives a T5 or BART model the whole text at once. A model not trained for this tends to summarise.',
  needs: 'model',
  options,
  signature: async (context) => formatSignature('rewrite-document', 1, await promptedFields(context)),
  async generate(texts, context) {
    const { model, promptFor } = await openPrompted(context, PROMPT)
    const requests = texts.map((original) => ({
      original,
      prompt: promptFor(original),
      penalties: [repetitionPenalty(model.tokenizeOutput(original), REPEATED_TOKENS)],
    }))
    const results = await rewriteUnits(model, requests, context)
    return results.map((result, at) => describe(texts[at], result, context.lang))
  },
}
