import type { Models, TwoTexts } from '../../models/models'
import type { TextPair } from '../metric'

/** The three models behind a score. Each is a hub name, which may end with `@revision`, or a folder. */
export interface Readers {
  nli: string
  embedder: string
  encoder: string
  /** How many of the encoder's blocks to run. */
  layer: number
}

/** What an NLI model makes of one text, given the other. */
export interface Inference {
  entailment: number
  contradiction: number
}

/** All that the models say about a pair. It is what takes time, so the fitting keeps it on disk. */
export interface Reading {
  /** Whether the output follows from the source. It does not if the output adds something. */
  forward: Inference
  /** Whether the source follows from the output. It does not if the output drops something. */
  backward: Inference
  cosine: number
  /** BERTScore's, over the output's tokens. */
  precision: number
  /** BERTScore's, over the source's tokens. */
  recall: number
}

/** Null where a pair is too long for the NLI model. */
export async function readPairs(pairs: TextPair[], readers: Readers, models: Models): Promise<(Reading | null)[]> {
  const texts = pairs.map(({ source, output }): TwoTexts => [source, output])
  const classifier = await models.pairClassifier(readers.nli)
  const inferences = await classifier.classify(texts.flatMap(([a, b]): TwoTexts[] => [[a, b], [b, a]])) // prettier-ignore
  const vectors = await (await models.embedder(readers.embedder)).embed(texts.flat())
  const matches = await (await models.tokenMatcher(readers.encoder, readers.layer)).match(texts)

  const inference = (probabilities: number[]): Inference => ({
    entailment: probabilities[classifier.labels.indexOf('entailment')],
    contradiction: probabilities[classifier.labels.indexOf('contradiction')],
  })
  return pairs.map((_, i) => {
    const [forward, backward] = inferences.slice(2 * i, 2 * i + 2)
    if (!forward || !backward) return null
    const cosine = vectors[2 * i].reduce((sum, value, d) => sum + value * vectors[2 * i + 1][d], 0)
    const { precision, recall } = matches[i] ?? { precision: 0, recall: 0 }
    return { forward: inference(forward), backward: inference(backward), cosine, precision, recall }
  })
}
