import { decode } from '../decoding/decode'
import type { Hypothesis } from '../decoding/search'
import type { Models, TwoTexts } from '../models/models'

/** Runs a model and gives all the numbers that came out. Each `round` has other input, since models remember results. */
type Job = (models: Models, id: string, round: number) => Promise<number[]>

const textsOf = (round: number): TwoTexts =>
  round === 0 ? ['The council closed it.', 'Yes.'] : ['The council opened it.', 'No.']

const BEAMS = { kind: 'beam', beams: 2 } as const
const numbersOf = (found: Hypothesis[][]) => found.flat().flatMap(({ tokens, score }) => [...tokens, score])

export const jobs: Record<string, Job> = {
  async embedding(models, id, round) {
    const vectors = await (await models.embedder(id)).embed([...textsOf(round)])
    return vectors.flatMap((vector) => [...vector])
  },
  async matching(models, id, round) {
    const [match] = await (await models.tokenMatcher(id, 2)).match([textsOf(round)])
    return [match!.precision, match!.recall]
  },
  async classifying(models, id, round) {
    return (await (await models.pairClassifier(id)).classify([textsOf(round)]))[0]!
  },
  async likelihood(models, id, round) {
    const found = await (await models.languageModel(id)).likelihoods([...textsOf(round)])
    return found.map(({ loss, tokens }) => loss / tokens)
  },
  // The longer source ends first, so that the cache is also made to drop one.
  async decoding(models, id, round) {
    const sources = [
      { source: [5, 9, 14 + round, 1], maxTokens: 2 },
      { source: [7 + round, 1], maxTokens: 4 },
    ]
    return numbersOf(await decode(await models.seq2seq(id), sources, BEAMS))
  },
  // The prompts share their opening, which is cached apart.
  async chatting(models, id, round) {
    const sources = [
      { source: [0, 5, 9, 14 + round, 20], maxTokens: 2 },
      { source: [0, 5, 7 + round], maxTokens: 3 },
    ]
    return numbersOf(await decode(await models.chatModel(id, 'float32'), sources, BEAMS))
  },
  async documents(models, id, round) {
    const source = { sentences: [[5, 9, 5 + round, 1], [7, 1]], probabilities: [[0, 1], [0, 0]] } // prettier-ignore
    return numbersOf(await decode(await models.corpg(id), [{ source, maxTokens: 3 }], BEAMS))
  },
}
