import { z } from 'zod'
import { formatSignature, type SignatureValue } from '../../signature'
import { isUnspacedLanguage, scriptMisfit, spaceCharacters } from '../../text/unspaced'
import type { ListedMetric } from '../listed-metric'
import type { Finding, Metric, TextPair } from '../metric'
import { NO_REFERENCE, referencesOf } from '../references'
import { meanScore, sumCounts } from '../system-score'

type Texts = Required<Pick<TextPair, 'source' | 'output' | 'references'>>

interface Definition extends Pick<
  Metric,
  'name' | 'label' | 'description' | 'more' | 'range' | 'usesReferences' | 'pairScore'
> {
  /**
   * What it counts. In a language without spaces, a metric of `words` gets each character as a word, whereas one with
   * its `own-tokens` sees to that itself.
   */
  reads: 'words' | 'own-tokens' | 'characters'
  /** The settings that a signature cites. */
  settings(lang: string): Record<string, SignatureValue>
  /** With `usesReferences`, a pair has at least one. */
  countPair(pair: Texts, lang: string): Finding
  /** The score of summed counts, for a corpus-level metric. Without it, a system's score is its pairs' mean. */
  corpusScore?(counts: number[]): number
}

/** A measure of wording, which needs nothing but the texts: how far it moved from the source, or how near the references. */
export function lexicalMetric({ reads, settings, countPair, corpusScore, ...rest }: Definition): ListedMetric {
  const { usesReferences } = rest
  const byCharacter = (lang: string): boolean => reads === 'words' && isUnspacedLanguage(lang)
  function count(pair: TextPair, lang: string): Finding {
    const references = usesReferences ? referencesOf(pair) : []
    if (usesReferences && references.length === 0) return NO_REFERENCE
    const { source, output } = pair
    const texts = byCharacter(lang)
      ? {
          source: spaceCharacters(source),
          output: spaceCharacters(output),
          references: references.map(spaceCharacters),
        }
      : { source, output, references }
    const finding = countPair(texts, lang)
    if (reads === 'characters') return finding
    // The source of a translation is in another language than its references.
    const misfit = scriptMisfit(references[0] ?? source, lang)
    return misfit ? { note: `The ${usesReferences ? 'reference' : 'source'} ${misfit}`, ...finding } : finding
  }
  return {
    ...rest,
    measures: usesReferences ? 'quality' : 'diversity',
    needs: 'nothing',
    pooled: corpusScore !== undefined,
    options: z.strictObject({}),
    signature: async ({ lang, referenceCount }) =>
      formatSignature(rest.name, 1, {
        ...settings(lang),
        seg: byCharacter(lang) ? 'char' : undefined,
        nrefs: usesReferences ? referenceCount : undefined,
      }),
    count: async (pairs, { lang }) => pairs.map((pair) => count(pair, lang)),
    systemScore: corpusScore ? (counts) => corpusScore(sumCounts(counts)) : meanScore(rest.pairScore),
  }
}
