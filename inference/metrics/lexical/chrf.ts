import type { SignatureValue } from '../../signature'
import { lexicalMetric } from './lexical-metric'
import { indexNgrams, sharedByOrder } from './ngram-index'
import { ngramMatches, ngramTotal } from './ngram-matches'
import { characters } from './tokens'

const MAX_ORDER = 6
const BETA = 2

export const chrfSettings = (): Record<string, SignatureValue> => ({
  case: 'mixed',
  nc: MAX_ORDER,
  nw: 0,
  beta: BETA,
  space: false,
})

export function scoreChrf(counts: number[]): number {
  let precision = 0
  let recall = 0
  let orders = 0
  for (let index = 0; index < counts.length; index += 3) {
    if (counts[index] === 0 || counts[index + 1] === 0) continue
    precision += counts[index + 2] / counts[index]
    recall += counts[index + 2] / counts[index + 1]
    orders++
  }
  if (precision === 0) return 0
  return (100 * (1 + BETA ** 2) * precision * recall) / (BETA ** 2 * precision + recall) / orders
}

/** For each reference, its matches of each order. */
function matchesOf(output: number[], references: number[][]): number[][] {
  if (references.length === 1) return [ngramMatches(references[0], output, MAX_ORDER)]
  const index = indexNgrams([output], MAX_ORDER)
  const own = index.countIn(output)
  return references.map((reference) => sharedByOrder(index, own, index.countIn(reference), MAX_ORDER))
}

/** For each order, the output's n-grams, the reference's and the matches, of the first reference that scores best. */
export function countChrf(outputText: string, referenceTexts: string[]): number[] {
  const [output, references] = [characters(outputText), referenceTexts.map(characters)]
  const candidates = matchesOf(output, references).map((byOrder, at) => {
    const counts: number[] = []
    byOrder.forEach((matches, index) => {
      const inReference = ngramTotal(references[at].length, index + 1)
      // sacreBLEU does not hold against an output the n-grams of an order that its reference is too short for.
      counts.push(inReference > 0 ? ngramTotal(output.length, index + 1) : 0, inReference, matches)
    })
    return counts
  })
  return candidates.reduce((best, counts) => (scoreChrf(counts) > scoreChrf(best) ? counts : best))
}

/** chrF (Popović 2015) with sacreBLEU's defaults. */
export const chrf = lexicalMetric({
  name: 'chrf',
  label: 'chrF',
  description: 'How many runs of one to six characters the output shares with its nearest reference. Higher is better.',
  more: 'higher',
  range: [0, 100],
  usesReferences: true,
  reads: 'characters',
  settings: chrfSettings,
  countPair: ({ output, references }) => ({ counts: countChrf(output, references) }),
  pairScore: scoreChrf,
  corpusScore: scoreChrf,
})
