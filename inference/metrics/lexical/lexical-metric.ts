import { z } from 'zod'
import { formatSignature, type SignatureValue } from '../../signature'
import { isUnspacedLanguage, isUnspacedText, spaceCharacters } from '../../text/unspaced'
import type { ListedMetric } from '../listed-metric'
import type { Finding, Metric, TextPair } from '../metric'
import { meanScore, sumCounts } from '../system-score'

interface Definition extends Pick<Metric, 'name' | 'label' | 'description' | 'more' | 'range' | 'pairScore'> {
  /**
   * What it counts. In a language without spaces, a metric of `words` gets each character as a word, whereas one with
   * its `own-tokens` sees to that itself.
   */
  reads: 'words' | 'own-tokens' | 'characters'
  /** The settings that a signature cites. */
  settings(lang: string): Record<string, SignatureValue>
  countPair(pair: TextPair, lang: string): Finding
  /** The score of summed counts, for a corpus-level metric. Without it, a system's score is its pairs' mean. */
  corpusScore?(counts: number[]): number
}

const misfit = (lang: string): string =>
  `The source has no spaces between its words, which does not fit the language "${lang}". Give its language, such as zh, ja or th.`

/** A measure of how far the wording moved, which needs nothing but the two texts. */
export function lexicalMetric({ reads, settings, countPair, corpusScore, ...rest }: Definition): ListedMetric {
  const byCharacter = (lang: string): boolean => reads === 'words' && isUnspacedLanguage(lang)
  function count({ source, output }: TextPair, lang: string): Finding {
    if (byCharacter(lang)) return countPair({ source: spaceCharacters(source), output: spaceCharacters(output) }, lang)
    const finding = countPair({ source, output }, lang)
    const fits = reads === 'characters' || isUnspacedLanguage(lang) || !isUnspacedText(source)
    return fits ? finding : { note: misfit(lang), ...finding }
  }
  return {
    ...rest,
    measures: 'diversity',
    needs: 'nothing',
    pooled: corpusScore !== undefined,
    options: z.strictObject({}),
    signature: async ({ lang }) =>
      formatSignature(rest.name, 1, { ...settings(lang), seg: byCharacter(lang) ? 'char' : undefined }),
    count: async (pairs, { lang }) => pairs.map((pair) => count(pair, lang)),
    systemScore: corpusScore ? (counts) => corpusScore(sumCounts(counts)) : meanScore(rest.pairScore),
  }
}
