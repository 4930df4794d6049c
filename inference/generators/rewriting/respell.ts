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

/** Tells whether a text still has all the original's characters that the model cannot write, such as "王", "<" or an emoji. */
export function keepsUnwritable(model: Spelling, original: string): (text: string) => boolean {
  const plain = (text: string) => text.normalize('NFKC').toLowerCase()
  const written = plain(model.detokenize(model.tokenizeOutput(original)))
  const lost = plain(original)
    .match(/[\p{L}\p{N}\p{S}\p{P}]/gu)
    ?.filter((character) => !written.includes(character))
  return (text) => (lost ?? []).every((character) => plain(text).includes(character))
}
