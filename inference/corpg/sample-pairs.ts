import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import { digest, type SampledDocument, type Sampling } from './sample-documents'
import { siftPair, plainlyTyped, type Rejection } from './sift-pairs'

/** A sentence and one of its paraphrases. With `document`, it also has a place in a real text. */
export interface ReadyPair {
  original: string
  paraphrase: string
  document?: string
  /** By default, the order of the pairs. */
  position?: number
}

export interface PairedDocument {
  id: string
  source: string[]
  target: string[]
}

interface Sentence {
  original: string
  position: number
  /** The fit ones, with how far each is from the best overlap. */
  paraphrases: Map<string, number>
}

/** All of them are held in memory. */
export const MOST_PAIRS = 1_000_000
const LOOSE = ''

async function collect(pairs: AsyncIterable<ReadyPair> | Iterable<ReadyPair>, lang: string) {
  const texts = new Map<string, Map<string, Sentence>>()
  const rejected: Partial<Record<Rejection, number>> = {}
  let read = 0
  for await (const pair of pairs) {
    if (++read > MOST_PAIRS) {
      const limit = `There are more than ${MOST_PAIRS.toLocaleString('en')} pairs, which is the limit.`
      throw new ParaPanelError('too-large', `${limit} Give a sample of them.`)
    }
    const { document = LOOSE, position = read } = pair
    const [original, paraphrase] = [pair.original, pair.paraphrase].map(plainlyTyped)
    const sentences = texts.get(document) ?? new Map<string, Sentence>()
    const sentence = sentences.get(original) ?? { original, position, paraphrases: new Map() }
    texts.set(document, sentences.set(original, sentence))
    const verdict = siftPair(original, paraphrase, lang)
    if (typeof verdict === 'number') sentence.paraphrases.set(paraphrase, verdict)
    else rejected[verdict] = (rejected[verdict] ?? 0) + 1
  }
  const inOrder = [...texts].map(([name, sentences]) => {
    return [name, [...sentences.values()].sort((a, b) => a.position - b.position)] as const
  })
  return { texts: new Map(inOrder), read, rejected }
}

/** By the seed and each item's own key, so that the order of the input does not matter. */
const shuffled = <Item>(items: Item[], keyOf: (item: Item) => string, seed: number): Item[] =>
  items
    .map((item) => ({ item, rank: digest(seed, keyOf(item)) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item)

/** Runs of the wanted lengths, and the sentences that are too few for another. */
function cut(sentences: Sentence[], { least, most }: Sampling['sentences']) {
  const runs: Sentence[][] = []
  let start = 0
  while (start + least <= sentences.length) {
    const size = least + Math.floor(seededRandom(sentences[start].original)() * (most - least + 1))
    runs.push(sentences.slice(start, (start += size)))
  }
  return { runs, rest: sentences.slice(start) }
}

/** Documents of each sentence's paraphrase of this rank. A text closes up where a sentence has none. */
function documentsOfRank(texts: Map<string, Sentence[]>, rank: number, sampling: Sampling): PairedDocument[] {
  const cuts = [...texts].map(([name, all]) => {
    const sentences = all.filter(({ paraphrases }) => paraphrases.size > rank)
    return name === LOOSE ? { runs: [], rest: sentences } : cut(sentences, sampling.sentences)
  })
  const loose = shuffled(
    cuts.flatMap(({ rest }) => rest),
    ({ original }) => `${rank} ${original}`,
    sampling.seed,
  )
  const documents = [...cuts, cut(loose, sampling.sentences)]
    .flatMap(({ runs }) => runs)
    .map((run) => {
      const ranked = run.map(({ paraphrases }) =>
        [...paraphrases].sort((a, b) => a[1] - b[1] || (a[0] < b[0] ? -1 : 1)),
      )
      const [source, target] = [ranked.map((each) => each[rank][0]), run.map(({ original }) => original)]
      return { id: digest(source, target), source, target }
    })
  return shuffled(documents, ({ id }) => id, sampling.seed)
}

/** The opening of each of some real texts. Only where there is none do loose sentences stand in. */
function holdOut(texts: Map<string, Sentence[]>, { sentences, validation, seed }: Sampling) {
  const real = shuffled([...texts.keys()], String, seed)
    .filter((name) => name !== LOOSE && texts.get(name)!.length >= sentences.least)
    .slice(0, validation)
  const loose = () => shuffled([...texts.values()].flat(), ({ original }) => original, seed)
  const runs =
    real.length > 0
      ? real.map((name) => cut(texts.get(name)!, sentences).runs[0])
      : cut(loose(), sentences).runs.slice(0, validation)
  const documents = runs.map((run): SampledDocument => {
    const originals = run.map(({ original }) => original)
    return { id: digest(originals), sentences: originals }
  })
  return { documents, real }
}

/**
 * Makes documents of ready-made pairs. Every sentence comes with its best paraphrase before any comes with a second,
 * and a larger sample begins with the smaller one. Nothing is trained on that shares a text or a sentence with validation.
 */
export async function samplePairs(pairs: AsyncIterable<ReadyPair> | Iterable<ReadyPair>, sampling: Sampling) {
  const { texts, read, rejected } = await collect(pairs, sampling.lang)
  const { documents: validation, real } = holdOut(texts, sampling)
  const heldOut = new Set(validation.flatMap(({ sentences }) => sentences))
  for (const name of real) texts.delete(name)
  for (const [name, sentences] of texts) {
    texts.set(
      name,
      sentences.filter(({ original }) => !heldOut.has(original)),
    )
  }
  let train: PairedDocument[] = []
  for (let rank = 0; train.length < sampling.documents; rank++) {
    const more = documentsOfRank(texts, rank, sampling)
    if (more.length === 0) break
    train = [...train, ...more].slice(0, sampling.documents)
  }
  return { train, validation, realOrder: real.length > 0, read, rejected }
}
