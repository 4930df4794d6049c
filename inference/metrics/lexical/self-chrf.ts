import { lexicalMetric } from './lexical-metric'
import { ngramMatches, ngramTotal } from './ngram-matches'
import { characters } from './tokens'

const MAX_ORDER = 6
const BETA = 2

/** Counts are, for each order, the output's n-grams, the source's n-grams and the matches. */
function chrf(counts: number[]): number {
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

/** chrF (Popović 2015) with sacreBLEU's defaults. */
export const selfChrf = lexicalMetric({
  name: 'self-chrf',
  label: 'Self-chrF',
  description: 'How many runs of one to six characters the output shares with its source. Lower is more diverse.',
  more: 'lower',
  range: [0, 100],
  reads: 'characters',
  settings: () => ({ case: 'mixed', nc: MAX_ORDER, nw: 0, beta: BETA, space: false }),
  countPair(pair) {
    const [source, output] = [characters(pair.source), characters(pair.output)]
    const counts: number[] = []
    ngramMatches(source, output, MAX_ORDER).forEach((matches, index) => {
      const inSource = ngramTotal(source.length, index + 1)
      // sacreBLEU does not hold against an output the n-grams of an order that its source is too short for.
      counts.push(inSource > 0 ? ngramTotal(output.length, index + 1) : 0, inSource, matches)
    })
    return { counts }
  },
  pairScore: chrf,
  corpusScore: chrf,
})
