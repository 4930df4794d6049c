import { splitSentences } from './split-sentences'
import { isUnspacedLanguage, isUnspacedText } from './unspaced'

/**
 * Cuts an article into consecutive documents of exactly `size` sentences, as Appendix B of the document-paraphrase
 * paper does with five. Sentences left over at the end are dropped, so a short article gives none.
 */
export function cutDocuments(text: string, size: number, lang: string): string[] {
  const sentences = splitSentences(text, lang)
  return Array.from({ length: Math.floor(sentences.length / size) }, (_, index) =>
    joinSentences(sentences.slice(index * size, (index + 1) * size), lang),
  )
}

/**
 * Joins sentences so that `splitSentences` finds the same ones again: with a space, or with a line break where a space
 * would hide the boundary, as after a headline. Chinese and Japanese get nothing between their sentences.
 */
export function joinSentences(sentences: string[], lang: string): string {
  return sentences
    .map((sentence, index) => {
      if (index === 0) return sentence
      const previous = sentences[index - 1]
      const gaps = isUnspacedLanguage(lang) || isUnspacedText(previous) ? ['', ' '] : [' ']
      return (gaps.find((gap) => splitSentences(previous + gap + sentence, lang)[0] === previous) ?? '\n') + sentence
    })
    .join('')
}
