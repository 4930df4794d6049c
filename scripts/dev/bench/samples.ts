import { existsSync } from 'node:fs'
import { ParaPanelError } from '@/core/error'
import { seededRandom } from '@/core/random'
import type { TextPair } from '@/inference/metrics/metric'
import { splitSentences } from '@/inference/text/split-sentences'
import { readTexts } from '@/lib/formats/read-texts'
import { sharedPath } from '../testing/needs'

const PUBLIC_FILES = {
  en: ['news-en-test.jsonl', 'news-en-train-bbc.jsonl.gz', 'news-en-train-reuters.jsonl.gz'],
  de: ['news-de-told-twice.jsonl', 'news-de.jsonl.gz'],
}
type Lang = keyof typeof PUBLIC_FILES

/** Input for benchmarks. No text comes twice, so that nothing is gained by remembering results. */
export class Samples {
  /** Without a file of articles, the public news beside the checkout is used. */
  constructor(private readonly file?: string) {}

  async *articles(lang: Lang = 'en'): AsyncGenerator<{ id: string; text: string }> {
    const files = this.file ? [this.file] : PUBLIC_FILES[lang].map((name) => sharedPath('data/documents', name))
    if (!this.file && !files.every(existsSync))
      throw new ParaPanelError('invalid', 'Name a file of articles with --texts.')
    for (const file of files) for await (const { id, text } of readTexts(file)) yield { id, text }
  }

  /** Runs of adjacent sentences. */
  async documents(count: number, sentencesEach = 5, lang: Lang = 'en'): Promise<string[][]> {
    const found = new Map<string, string[]>()
    for await (const { text } of this.articles(lang)) {
      const sentences = splitSentences(text, lang)
      while (sentences.length >= sentencesEach) {
        const document = sentences.splice(0, sentencesEach)
        if (found.set(document.join(' '), document).size === count) return [...found.values()]
      }
    }
    throw new ParaPanelError('invalid', `The articles give only ${found.size} of the ${count} texts needed.`)
  }

  async sentences(count: number, lang: Lang = 'en'): Promise<string[]> {
    return (await this.documents(count, 1, lang)).flat()
  }

  /** Real sentences, each with a synthetic output in which about a third of the words are dropped, moved or replaced. */
  async pairs(count: number, lang: Lang = 'en', seed = 'pairs'): Promise<TextPair[]> {
    const sentences = await this.sentences(count, lang)
    const random = seededRandom(seed)
    const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]
    return sentences.map((source) => {
      const words: string[] = []
      for (const word of source.split(' ')) {
        const chance = random()
        if (chance < 0.2) words.push(pick(pick(sentences).split(' ')))
        else if (chance < 0.28) words.splice(Math.floor(random() * words.length), 0, word)
        else if (chance >= 0.33 || words.length === 0) words.push(word)
      }
      return { source, output: words.join(' ') }
    })
  }
}
