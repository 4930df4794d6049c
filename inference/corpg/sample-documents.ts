import { createHash } from 'node:crypto'
import { splitSentences } from '../text/split-sentences'

export interface Sampling {
  lang: string
  /** Sentences per document. With a range, each document's number is drawn. */
  sentences: { least: number; most: number }
  validation: number
  /** The most training documents. */
  documents: number
  seed: number
}

export interface SampledDocument {
  /** A digest of its sentences. */
  id: string
  sentences: string[]
}

export const digest = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24)

function documentsOf(text: string, { lang, sentences: { least, most } }: Sampling): SampledDocument[] {
  const all = splitSentences(text, lang)
  const documents: SampledDocument[] = []
  for (let start = 0; start + least <= all.length;) {
    const size = least + (parseInt(digest(all[start]).slice(0, 8), 16) % (most - least + 1))
    const sentences = all.slice(start, (start += size))
    documents.push({ id: digest(sentences), sentences })
  }
  return documents
}

/** A very long text counts for no more than a long article, since validation may leave most of it unused. */
const MOST_COUNTED = 10
const counted = (documents: SampledDocument[]) => Math.min(documents.length, MOST_COUNTED)

/**
 * Cuts a seeded sample of articles into documents. The order of the input does not matter, and a larger sample begins
 * with the smaller one. Nothing is trained on that shares an article or a sentence with a validation document.
 */
export async function sampleDocuments(texts: AsyncIterable<string> | Iterable<string>, sampling: Sampling) {
  // Twice the need leaves room for repeats. The last article of validation is spent whole, however little it gives.
  const enough = 2 * (sampling.validation + sampling.documents) + MOST_COUNTED
  let articles = new Map<string, SampledDocument[]>()
  let held = 0
  /** The articles with the lowest digests that give enough. */
  function prune(): void {
    const drawn = [...articles].sort(([a], [b]) => (a < b ? -1 : 1))
    held = 0
    articles = new Map(drawn.filter(([, documents]) => held < enough && (held += counted(documents))))
  }
  for await (const text of texts) {
    const documents = documentsOf(text, sampling)
    const key = digest(sampling.seed, documents[0]?.id, documents.length)
    if (documents.length === 0 || articles.has(key)) continue
    articles.set(key, documents)
    if ((held += counted(documents)) > 2 * enough) prune()
  }
  prune()

  const [validation, train] = [new Map<string, SampledDocument>(), new Map<string, SampledDocument>()]
  const heldOut = new Set<string>()
  for (const documents of articles.values()) {
    const validating = validation.size < sampling.validation
    for (const document of documents) {
      if (validating && validation.size < sampling.validation) {
        validation.set(document.id, document)
        document.sentences.forEach((sentence) => heldOut.add(sentence))
      } else if (!validating && train.size < sampling.documents && !document.sentences.some((s) => heldOut.has(s))) {
        train.set(document.id, document)
      }
    }
  }
  return { validation: [...validation.values()], train: [...train.values()] }
}
