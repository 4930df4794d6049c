import type { SignatureValue } from '../../signature'
import { baseLanguage } from '../../text/language'
import type { Penalty } from '../decoding/decode'
import type { GeneratorContext } from '../generator'
import type { Seq2Seq } from '../seq2seq'
import { chooseCandidates } from './choose-candidates'
import { strategyOf, type RewritingOptions } from './options'
import { sourceNgramPenalty } from './penalties'
import { propose, type Task } from './propose'

/** A sentence's or a document's new wording. `kept` says that no candidate was good enough, so it is the old one. */
export type Rewritten = { text: string; kept?: boolean } | { text: null; note: string }

/** Without a good candidate, the penalty is eased by these factors in turn: a small change beats a wrong one. */
const EASING = [1, 0.5, 0.2]

const embeddingModelOf = ({ lang, options }: GeneratorContext<RewritingOptions>) =>
  options.embeddingModel ||
  `sentence-transformers/${baseLanguage(lang) === 'en' ? 'all-MiniLM-L6-v2' : 'paraphrase-multilingual-MiniLM-L12-v2'}`

/** The shared options as a signature cites them: only those that take effect. */
export async function rewritingFields(context: GeneratorContext<RewritingOptions>) {
  const { options, models, lang, seed } = context
  const { decoding, candidates, select, penalty, ngram, topK, topP, temperature, minCosine } = options
  const draws = decoding === 'top-k' || decoding === 'top-p'
  return {
    lang,
    decoding,
    penalty,
    select,
    ...((decoding === 'beam' || (draws && select)) && { candidates }),
    ...(penalty > 0 && { ngram }),
    ...(draws && { seed, temperature, ...(decoding === 'top-k' ? { topK } : { topP }) }),
    ...(select && { minCosine, embeddingModel: await models.identify(embeddingModelOf(context)) }),
  } satisfies Record<string, SignatureValue>
}

/** Decodes each task under the penalty on its original's n-grams, and takes or chooses one candidate. */
export async function rewriteUnits(
  model: Seq2Seq,
  tasks: Task[],
  context: GeneratorContext<RewritingOptions>,
): Promise<Rewritten[]> {
  const { options, lang, seed, models } = context
  const strategy = strategyOf(options, seed)
  const attempt = (some: Task[], amount: number) => {
    const copying = ({ original }: Task): Penalty[] =>
      amount > 0 ? [sourceNgramPenalty(model.tokenize(original), model.spell, options.ngram, amount)] : []
    const penalised = some.map((task) => ({ ...task, penalties: [...(task.penalties ?? []), ...copying(task)] }))
    return propose(model, penalised, strategy)
  }
  if (!options.select) {
    const proposals = await attempt(tasks, options.penalty)
    return proposals.map(({ candidates, note }) => (note ? { text: null, note } : { text: candidates[0] }))
  }

  const judge = { embedder: await models.embedder(embeddingModelOf(context)), lang, minCosine: options.minCosine }
  const results = new Map<Task, Rewritten>()
  let open = tasks
  for (const amount of new Set(EASING.map((factor) => factor * options.penalty))) {
    const proposals = await attempt(open, amount)
    const offers = open.map(({ original }, at) => ({ source: original, candidates: proposals[at].candidates }))
    const chosen = await chooseCandidates(offers, judge)
    for (const [at, task] of open.entries()) {
      const [text, { tooLong, note = '' }] = [chosen[at], proposals[at]]
      if (text) results.set(task, { text })
      else if (tooLong) results.set(task, { text: null, note })
    }
    open = open.filter((task) => !results.has(task))
  }
  return tasks.map((task) => results.get(task) ?? { text: task.original, kept: true })
}
