import { lexicalMetric } from './lexical-metric'
import { indexNgrams } from './ngram-index'
import { bleuTokenizers, bleuTokensOf, numberWords } from './tokens'

const MAX_ORDER = 4
/** For adding, keeping and deleting in turn: what the output did, what the references did, and what both did. */
const COUNTS_PER_ORDER = 9

function countSari(source: number[], output: number[], references: number[][]): number[] {
  const { levels, countIn } = indexNgrams([source, output, ...references], MAX_ORDER)
  const [inSource, inOutput] = [countIn(source), countIn(output)]
  const inReferences = levels.map(() => 0)
  for (const reference of references) countIn(reference).forEach((count, id) => (inReferences[id] += count))

  const counts = new Array<number>(MAX_ORDER * COUNTS_PER_ORDER).fill(0)
  const tally = (at: number, byOutput: number, byReferences: number) => {
    counts[at] += byOutput
    counts[at + 1] += byReferences
    counts[at + 2] += Math.min(byOutput, byReferences)
  }
  levels.forEach((level, id) => {
    const at = level * COUNTS_PER_ORDER
    // An addition counts once, however often and by however many references it was made.
    if (inSource[id] === 0) return tally(at, Math.sign(inOutput[id]), Math.sign(inReferences[id]))
    // Each reference has a vote on what to keep, so the source and the output count once for each.
    const all = inSource[id] * references.length
    const [kept, keptByReferences] = [Math.min(all, inOutput[id] * references.length), Math.min(all, inReferences[id])]
    tally(at + 3, kept, keptByReferences)
    tally(at + 6, all - kept, all - keptByReferences)
  })
  return counts
}

/** The mean F1 over the three operations and the four orders. */
function scoreSari(counts: number[]): number {
  let sum = 0
  for (let at = 0; at < counts.length; at += 3) {
    if (counts[at + 2] > 0) sum += (2 * counts[at + 2]) / (counts[at] + counts[at + 1])
  }
  return (100 * sum) / (counts.length / 3)
}

/** SARI (Xu et al. 2016) as EASSE computes it by default, with F1 for deletion too. */
export const sari = lexicalMetric({
  name: 'sari',
  label: 'SARI',
  description: 'How well the output adds, keeps and deletes the words that the references do. Higher is better.',
  more: 'higher',
  range: [0, 100],
  usesReferences: true,
  reads: 'own-tokens',
  settings: (lang) => ({ case: 'lc', tok: bleuTokensOf(lang), del: 'f1' }),
  countPair(pair, lang) {
    const tokenize = bleuTokenizers[bleuTokensOf(lang)]
    const texts = [pair.source, pair.output, ...pair.references]
    const [source, output, ...references] = numberWords(...texts.map((text) => tokenize(text.toLowerCase())))
    return { counts: countSari(source, output, references) }
  },
  pairScore: scoreSari,
  corpusScore: scoreSari,
})
