import { z } from 'zod'
import { decode } from '../../decoding/decode'
import { SENTENCE_TOKENS, type Corpg, type CorpgSource } from '../../models/corpg'
import { rewritingOptions, strategyOf } from '../rewriting/options'
import { repetitionPenalty, sourceNgramPenalty } from '../rewriting/penalties'
import { mostTokens } from '../rewriting/propose'
import { respeller } from '../rewriting/respell'
import { coverageOf, type Coverage } from './coverage'
import { effective, tellInOrder } from './tell-in-order'

export const decodingOptions = z
  .strictObject(rewritingOptions({ penalty: 0, select: true, quotes: true }))
  .omit({ minCosine: true, minEntailment: true, embeddingModel: true })
  .extend({
    select: z
      .boolean()
      .default(true)
      .meta({ title: 'Guard each sentence' })
      .describe('Keeps sentences from being lost, repeated or plainly falsified. Off takes the model’s first choice.'),
    orderPenalty: z
      .number()
      .min(0)
      .max(50)
      .default(2)
      .meta({ title: 'Penalty on keeping the order' })
      .describe('For a model with a pointer: lowers the score of the sentence that comes next in the source too.'),
  })
export type CorpgDecoding = z.infer<typeof decodingOptions>

export interface Document {
  sentences: string[]
  probabilities?: number[][]
}

const REPEATED_TOKENS = 8

const faultsOf = ({ lost, repeated }: Coverage) => lost.length + repeated.length

function splitAt(tokens: number[], end: number): number[][] {
  const sentences: number[][] = [[]]
  for (const token of tokens) {
    if (token === end) sentences.push([])
    else sentences[sentences.length - 1].push(token)
  }
  return sentences
}

const sourceOf = (model: Corpg, { sentences, probabilities }: Document): CorpgSource => ({
  sentences: sentences.map((sentence) => [...model.tokenizeOutput(sentence), model.settings.eos_token_id]),
  probabilities,
})

function tooLong({ sentences }: CorpgSource): string | undefined {
  const long = sentences.findIndex(({ length }) => length > SENTENCE_TOKENS)
  if (long < 0) return undefined
  return `Sentence ${long + 1} has ${sentences[long].length} tokens, and the model reads ${SENTENCE_TOKENS}.`
}

/** For a model with a pointer: at each step, the untold sentence that it scores highest. */
export async function planOrders(model: Corpg, documents: Document[], orderPenalty = 0): Promise<number[][]> {
  const pointed = await model.point!(documents.map((document) => sourceOf(model, document)))
  return pointed.map((scores) => {
    const order: number[] = []
    for (const untold = new Set(scores[0].keys()); untold.size > 0; untold.delete(order.at(-1)!)) {
      const following = 1 + (order.at(-1) ?? -1)
      const row = scores[following].map((score, next) => score - (next === following ? orderPenalty : 0))
      order.push([...untold].reduce((best, next) => (row[next] > row[best] ? next : best)))
    }
    return order
  })
}

async function tellByPointer(model: Corpg, documents: Document[], options: CorpgDecoding, seed: number) {
  const orders = await planOrders(model, documents, options.orderPenalty)
  const tellings = documents.map((document, at) => ({
    sentences: document.sentences,
    source: { ...sourceOf(model, document), order: orders[at] },
  }))
  return tellInOrder(model, tellings, effective(model, options), seed)
}

/** As in the paper, the decoder finds its own way through the sentences. */
async function tellFreely(model: Corpg, documents: Document[], options: CorpgDecoding, seed: number) {
  const jobs = documents.map((document) => {
    const source = { ...sourceOf(model, document), hideTold: options.select }
    const tokens = source.sentences.flat()
    const penalties = [
      ...(options.select ? [repetitionPenalty(tokens, REPEATED_TOKENS)] : []),
      ...(options.penalty > 0
        ? [sourceNgramPenalty(tokens, model.spell, options.ngram, options.penalty, options)]
        : []),
    ]
    return { source, penalties, maxTokens: mostTokens(tokens.length) }
  })
  const found = await decode(model, jobs, strategyOf(options, seed))
  return documents.map(({ sentences }, at) => {
    const respell = respeller(model, sentences.join(' '))
    const candidates = found[at]
      .filter(({ tokens }) => tokens.at(-1) === model.special.end)
      .map(({ tokens }) => splitAt(tokens.slice(0, -1), model.settings.eos_token_id))
      .map((output) => coverageOf(sentences, output.map((own) => respell(model.detokenize(own))).filter(Boolean)))
    if (candidates.length === 0) return `The model had not finished after ${jobs[at].maxTokens} tokens.`
    const [best] = options.select ? candidates.sort((a, b) => faultsOf(a) - faultsOf(b)) : candidates
    return best.provenance.outputSentences.length > 0 ? best : 'The model wrote nothing.'
  })
}

/** For each document its paraphrase, in `provenance`, or why there is none. */
export async function paraphrase(
  model: Corpg,
  documents: Document[],
  options: CorpgDecoding,
  seed: number,
): Promise<(Coverage | string)[]> {
  const refusals = documents.map((document) => tooLong(sourceOf(model, document)))
  const fitting = documents.filter((_, at) => !refusals[at])
  const results = await (model.point ? tellByPointer : tellFreely)(model, fitting, options, seed)
  return refusals.map((refusal) => refusal ?? results.shift()!)
}
