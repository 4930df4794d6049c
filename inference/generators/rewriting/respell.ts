import type { Spelling } from '../../models/seq2seq'

const WORD = /[\p{L}\p{M}]+/gu

/** T5's vocabulary lacks many letters, so that "Erdoğan" comes back as "Erdoan". This puts them back. */
export function respeller(model: Spelling, original: string): (text: string) => string {
  const words: string[] = original.match(WORD) ?? []
  const spellings = new Map(
    words
      .filter((word) => /\P{ASCII}/u.test(word))
      .map((word) => [model.detokenize(model.tokenizeOutput(word)), word] as const)
      .filter(([damaged]) => !words.includes(damaged)),
  )
  return (text) => text.replace(WORD, (word) => spellings.get(word) ?? word)
}
