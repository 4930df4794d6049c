import { z } from 'zod'
import { decode } from '../../decoding/decode'
import { SENTENCE_TOKENS, type Corpg } from '../../models/corpg'
import { rewritingOptions, strategyOf, type DecodingOptions } from '../rewriting/options'
import { repetitionPenalty, sourceNgramPenalty } from '../rewriting/penalties'
import { mostTokens } from '../rewriting/propose'
import { respeller } from '../rewriting/respell'
import { coverageOf, type Coverage } from './coverage'

export const decodingOptions = z
  .strictObject(rewritingOptions({ penalty: 0, select: true }))
  .omit({ minCosine: true, minEntailment: true, embeddingModel: true })
  .extend({
    select: z
      .boolean()
      .default(true)
      .meta({ title: 'Guard against repeats' })
      .describe('Hides a sentence from the model once it is written. Off decodes as the paper does.'),
  })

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

/** For each document its paraphrase, in `provenance`, or why there is none. */
export async function paraphrase(
  model: Corpg,
  documents: Document[],
  options: DecodingOptions,
  seed: number,
): Promise<(Coverage | string)[]> {
  const end = model.settings.eos_token_id
  const jobs = documents.map(({ sentences, probabilities }) => {
    const source = {
      sentences: sentences.map((sentence) => [...model.tokenizeOutput(sentence), end]),
      probabilities,
      hideTold: options.select,
    }
    const tokens = source.sentences.flat()
    const long = source.sentences.findIndex(({ length }) => length > SENTENCE_TOKENS)
    if (long >= 0) {
      return `Sentence ${long + 1} has ${source.sentences[long].length} tokens, and the model reads ${SENTENCE_TOKENS}.`
    }
    const penalties = [
      ...(options.select ? [repetitionPenalty(tokens, REPEATED_TOKENS)] : []),
      ...(options.penalty > 0 ? [sourceNgramPenalty(tokens, model.spell, options.ngram, options.penalty)] : []),
    ]
    return { source, penalties, maxTokens: mostTokens(tokens.length) }
  })
  const found = await decode(
    model,
    jobs.filter((job) => typeof job !== 'string'),
    strategyOf(options, seed),
  )

  return jobs.map((job, at) => {
    if (typeof job === 'string') return job
    const { sentences } = documents[at]
    const respell = respeller(model, sentences.join(' '))
    const candidates = found
      .shift()!
      .filter(({ tokens }) => tokens.at(-1) === model.special.end)
      .map(({ tokens }) => splitAt(tokens.slice(0, -1), end).map((own) => respell(model.detokenize(own))))
      .map((output) => coverageOf(sentences, output.filter(Boolean)))
    if (candidates.length === 0) return `The model had not finished after ${job.maxTokens} tokens.`
    const [best] = options.select ? candidates.sort((a, b) => faultsOf(a) - faultsOf(b)) : candidates
    return best.provenance.outputSentences.length > 0 ? best : 'The model wrote nothing.'
  })
}
