import { plainWords } from '../../text/normalize'
import type { Finding, Metric } from '../metric'
import { longestRun, longestSubsequence, tooLongToAlign } from './alignments'
import { lexicalMetric } from './lexical-metric'
import { ngramMatches, ngramTotal } from './ngram-matches'
import { numberWords } from './tokens'

/** Counts are what the texts share, then how much the source and the output have. */
type Overlap = (source: number[], output: number[]) => Finding

const ngrams =
  (order: number): Overlap =>
  (source, output) => ({
    counts: [
      ngramMatches(source, output, order)[order - 1],
      ngramTotal(source.length, order),
      ngramTotal(output.length, order),
    ],
  })

const aligned =
  (shared: typeof longestRun): Overlap =>
  (source, output) =>
    tooLongToAlign(source, output) ?? { counts: [shared(source, output), source.length, output.length] }

/** ROUGE (Lin 2004) as F1. Tokens are runs of Unicode letters, marks and digits, so umlauts and Cyrillic count. */
const rouge = (name: string, label: string, what: string, overlap: Overlap): Metric =>
  lexicalMetric({
    name,
    label,
    description: `F1 of ${what}. Lower is more diverse.`,
    more: 'lower',
    range: [0, 1],
    reads: 'words',
    settings: () => ({ case: 'lc', tok: 'unicode', stem: false }),
    countPair: ({ source, output }) => overlap(...numberWords(plainWords(source), plainWords(output))),
    pairScore: ([shared, inSource, inOutput]) => (shared === 0 ? 0 : (2 * shared) / (inSource + inOutput)),
  })

export const rougeFamily = [
  rouge('rouge-1', 'ROUGE-1', 'the words that both texts have', ngrams(1)),
  rouge('rouge-2', 'ROUGE-2', 'the two-word runs that both texts have', ngrams(2)),
  rouge('rouge-l', 'ROUGE-L', 'the most words that both texts have in the same order', aligned(longestSubsequence)),
  rouge('rouge-longest', 'ROUGE-longest', 'the longest run of words that both texts have', aligned(longestRun)),
]
