import { decode, type Penalty, type Strategy } from '../../decoding/decode'
import type { Seq2Seq } from '../../models/seq2seq'
import { respeller } from './respell'

/** One sentence or document for a model to rewrite. */
export interface RewriteRequest {
  /** What the model reads. */
  prompt: string
  /** The text whose words the output should be able to spell. */
  original: string
  penalties?: Penalty[]
  /** Tokens that the output must begin with. */
  opening?: number[]
}

/** Finished outputs, likeliest first, or why there are none. */
export interface Proposal {
  candidates: string[]
  note?: string
  tooLong?: boolean
}

/**
 * The longest output allowed. A translation may need twice the tokens of its source, if the vocabulary suits its language
 * less well. A model that writes more than that is repeating itself.
 */
export const mostTokens = (sourceTokens: number) => 2 * sourceTokens + 16

/** Gets a model's candidates for each request. A text that is too long, or an output that never ends, is reported and never cut. */
export async function propose(model: Seq2Seq, requests: RewriteRequest[], strategy: Strategy): Promise<Proposal[]> {
  const jobs = requests.map(({ prompt, penalties, opening }) => {
    const source = model.tokenize(prompt)
    return { source, penalties, opening, maxTokens: Math.min(mostTokens(source.length), model.maxTokens) }
  })
  const fitting = jobs.filter(({ source }) => source.length <= model.maxTokens)
  const found = new Map((await decode(model, fitting, strategy)).map((outputs, at) => [fitting[at], outputs]))

  return jobs.map((job, at) => {
    const outputs = found.get(job)
    if (!outputs) {
      const note = `With its prompt it has ${job.source.length} tokens, and the model reads ${model.maxTokens}.`
      return { candidates: [], note, tooLong: true }
    }
    const finished = outputs.filter(({ tokens }) => tokens.at(-1) === model.special.end)
    if (finished.length === 0)
      return { candidates: [], note: `The model had not finished after ${job.maxTokens} tokens.` }
    const respell = respeller(model, requests[at].original)
    const candidates = finished.map(({ tokens }) => respell(model.detokenize(tokens))).filter(Boolean)
    return candidates.length > 0 ? { candidates } : { candidates, note: 'The model wrote nothing.' }
  })
}
