import type { SignatureValue } from '../../signature'
import { lexicalMetric } from './lexical-metric'
import { indexNgrams, sharedByOrder } from './ngram-index'
import { ngramMatches, ngramTotal } from './ngram-matches'
import { bleuTokenizers, bleuTokensOf, numberWords } from './tokens'

const ORDERS = [1, 2, 3, 4]

export const bleuSettings = (lang: string): Record<string, SignatureValue> => ({
  case: 'mixed',
  tok: bleuTokensOf(lang),
  smooth: 'exp',
  eff: 'pairs',
})

/** An n-gram of the output matches as often as the one reference has it that has it most. */
function clippedMatches(output: number[], references: number[][]): number[] {
  if (references.length === 1) return ngramMatches(references[0], output, ORDERS.length)
  const index = indexNgrams([output], ORDERS.length)
  const [most, ...others] = references.map(index.countIn)
  for (const counts of others) for (let id = 0; id < most.length; id++) most[id] = Math.max(most[id], counts[id])
  return sharedByOrder(index, index.countIn(output), most, ORDERS.length)
}

/**
 * The output's length and that of the reference nearest to it, the shorter of two that are equally near. Then the matches
 * of each order, and then the output's n-grams of each order.
 */
export function countBleu(outputText: string, referenceTexts: string[], lang: string): number[] {
  const [output, ...references] = numberWords(
    ...[outputText, ...referenceTexts].map(bleuTokenizers[bleuTokensOf(lang)]),
  )
  const gap = (length: number) => Math.abs(length - output.length)
  const [nearest] = references.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b)
  const totals = ORDERS.map((order) => ngramTotal(output.length, order))
  return [output.length, nearest, ...clippedMatches(output, references), ...totals]
}

/** With `effectiveOrder`, as for a single pair, the orders that the output is too short for are left out. */
export function scoreBleu([outputLength, referenceLength, ...rest]: number[], effectiveOrder: boolean): number {
  const matches = rest.slice(0, ORDERS.length)
  const totals = rest.slice(ORDERS.length).filter((total) => total > 0)
  if (matches[0] === 0 || (!effectiveOrder && totals.length < ORDERS.length)) return 0

  // Exponential smoothing: the k-th order without a match counts as 1 / 2^k of one.
  let smoothed = 1
  const logPrecisions = totals.map((total, index) => Math.log((matches[index] || (smoothed /= 2)) / total))
  const logBrevity = Math.min(0, 1 - referenceLength / outputLength)
  return 100 * Math.exp(logBrevity + logPrecisions.reduce((sum, value) => sum + value) / totals.length)
}

/** BLEU (Papineni et al. 2002) with sacreBLEU's defaults. */
export const bleu = lexicalMetric({
  name: 'bleu',
  label: 'BLEU',
  description: 'How many runs of one to four words the output shares with the references. Higher is better.',
  more: 'higher',
  range: [0, 100],
  usesReferences: true,
  reads: 'own-tokens',
  settings: bleuSettings,
  countPair: ({ output, references }, lang) => ({ counts: countBleu(output, references, lang) }),
  pairScore: (counts) => scoreBleu(counts, true),
  corpusScore: (counts) => scoreBleu(counts, false),
})
