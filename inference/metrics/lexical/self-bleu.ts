import { lexicalMetric } from './lexical-metric'
import { ngramMatches, ngramTotal } from './ngram-matches'
import { bleuTokenizers, bleuTokensOf, numberWords } from './tokens'

const ORDERS = [1, 2, 3, 4]

/** Counts are the two lengths, then the matches of each order, then the output's n-grams of each order. */
function bleu([outputLength, sourceLength, ...rest]: number[], effectiveOrder: boolean): number {
  const matches = rest.slice(0, ORDERS.length)
  const totals = rest.slice(ORDERS.length).filter((total) => total > 0)
  if (matches[0] === 0 || (!effectiveOrder && totals.length < ORDERS.length)) return 0

  // Exponential smoothing: the k-th order without a match counts as 1 / 2^k of one.
  let smoothed = 1
  const logPrecisions = totals.map((total, index) => Math.log((matches[index] || (smoothed /= 2)) / total))
  const logBrevity = Math.min(0, 1 - sourceLength / outputLength)
  return 100 * Math.exp(logBrevity + logPrecisions.reduce((sum, value) => sum + value) / totals.length)
}

/** BLEU (Papineni et al. 2002) with sacreBLEU's defaults. */
export const selfBleu = lexicalMetric({
  name: 'self-bleu',
  label: 'Self-BLEU',
  description: 'How many runs of one to four words the output shares with its source. Lower is more diverse.',
  more: 'lower',
  range: [0, 100],
  reads: 'own-tokens',
  settings: (lang) => ({ case: 'mixed', tok: bleuTokensOf(lang), smooth: 'exp', eff: 'pairs' }),
  countPair(pair, lang) {
    const tokenize = bleuTokenizers[bleuTokensOf(lang)]
    const [source, output] = numberWords(tokenize(pair.source), tokenize(pair.output))
    const totals = ORDERS.map((order) => ngramTotal(output.length, order))
    return { counts: [output.length, source.length, ...ngramMatches(source, output, ORDERS.length), ...totals] }
  },
  pairScore: (counts) => bleu(counts, true),
  corpusScore: (counts) => bleu(counts, false),
})
