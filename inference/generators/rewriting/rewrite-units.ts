import type { Seq2Seq } from '../../models/seq2seq'
import type { SignatureValue } from '../../signature'
import { baseLanguage } from '../../text/language'
import type { GeneratorContext } from '../generator'
import { chooseCandidates } from './choose-candidates'
import { entailmentFields, keepEntailed } from './keep-entailed'
import { decodingFields, strategyOf, type RewritingOptions } from './options'
import { sourceNgramPenalty } from './penalties'
import { propose, type RewriteRequest } from './propose'
import { keepsUnwritable } from './respell'

/** A sentence's or a document's new wording. `kept` says that no candidate was good enough, so it is the old one. */
export type Rewritten = { text: string; kept?: boolean; why?: string } | { text: null; note: string }

/**
 * Each round is for the texts that have no good candidate yet, since a small change beats a wrong one. It eases the
 * penalty by a factor, or makes the output begin with a share of the source, which holds the model to its structure.
 * The few texts that reach the last round can afford more candidates.
 */
const ROUNDS = [
  { ease: 1, copied: 0, widen: 1 },
  { ease: 0.5, copied: 0, widen: 1 },
  { ease: 0.7, copied: 0.3, widen: 1 },
  { ease: 0.5, copied: 0.6, widen: 1 },
  { ease: 0.2, copied: 0.4, widen: 3 },
]

export const embeddingModelOf = ({ lang, options }: { lang: string; options: RewritingOptions }) =>
  options.embeddingModel ||
  `sentence-transformers/${baseLanguage(lang) === 'en' ? 'all-MiniLM-L6-v2' : 'paraphrase-multilingual-MiniLM-L12-v2'}`

/** The shared options as a signature cites them: only those that take effect. */
export async function rewritingFields(context: GeneratorContext<RewritingOptions>) {
  const { options, models, lang, seed } = context
  const { select, minCosine } = options
  return {
    lang,
    ...decodingFields(options, seed),
    ...(select && { minCosine, embeddingModel: await models.identify(embeddingModelOf(context)) }),
    ...(select && (await entailmentFields(context))),
  } satisfies Record<string, SignatureValue>
}

/**
 * Rewrites each text, with a penalty for repeating n-grams of the original. With the option `select`, it chooses among
 * several candidates and tries again where none is good. Without it, it takes the likeliest.
 */
export async function rewriteUnits(
  model: Seq2Seq,
  requests: RewriteRequest[],
  context: GeneratorContext<RewritingOptions>,
): Promise<Rewritten[]> {
  const { options, lang, seed, models } = context
  const attempt = (some: RewriteRequest[], { ease, copied, widen }: (typeof ROUNDS)[number]) => {
    const steered = some.map((request) => {
      const own = model.tokenizeOutput(request.original)
      const amount = ease * options.penalty
      const copying = amount > 0 ? [sourceNgramPenalty(own, model.spell, options.ngram, amount, options)] : []
      const opening = own.slice(0, Math.floor(copied * own.length))
      return { ...request, opening, penalties: [...(request.penalties ?? []), ...copying] }
    })
    return propose(model, steered, strategyOf({ ...options, candidates: widen * options.candidates }, seed))
  }
  if (!options.select) {
    const proposals = await attempt(requests, ROUNDS[0])
    return proposals.map(({ candidates, note }) => (note ? { text: null, note } : { text: candidates[0] }))
  }

  const embedder = await models.embedder(embeddingModelOf(context))
  const results = new Map<RewriteRequest, Rewritten>()
  let open = requests
  // Without a penalty to ease, the second round would repeat the first.
  for (const round of options.penalty > 0 ? ROUNDS : ROUNDS.toSpliced(1, 1)) {
    const proposals = await attempt(open, round)
    const offers = open.map(({ original }, at) => ({
      source: original,
      candidates: proposals[at].candidates.filter(keepsUnwritable(model, original)),
    }))
    const chosen = await keepEntailed(
      open,
      await chooseCandidates(offers, { embedder, lang, minCosine: options.minCosine }),
      context,
    )
    for (const [at, request] of open.entries()) {
      const [text, { tooLong, note = '' }] = [chosen[at], proposals[at]]
      if (text) results.set(request, { text })
      else if (tooLong) results.set(request, { text: null, note })
    }
    open = open.filter((request) => !results.has(request))
  }
  return requests.map((request) => results.get(request) ?? { text: request.original, kept: true })
}
