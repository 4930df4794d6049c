import { bleuSettings, countBleu, scoreBleu } from './bleu'
import { lexicalMetric } from './lexical-metric'

const ALPHA = 0.8

/** Counts are those of BLEU against the references, and then those against the source. */
function scoreIbleu(counts: number[], effectiveOrder: boolean): number {
  const half = counts.length / 2
  const [near, copied] = [counts.slice(0, half), counts.slice(half)].map((part) => scoreBleu(part, effectiveOrder))
  return ALPHA * near - (1 - ALPHA) * copied
}

/** iBLEU (Sun and Zhou 2012). */
export const ibleu = lexicalMetric({
  name: 'ibleu',
  label: 'iBLEU',
  description: '0.8 × BLEU against the references, less 0.2 × self-BLEU as a penalty for copying. Higher is better.',
  more: 'higher',
  range: [-20, 80],
  usesReferences: true,
  reads: 'own-tokens',
  settings: (lang) => ({ ...bleuSettings(lang), alpha: ALPHA }),
  countPair: ({ source, output, references }, lang) => ({
    counts: [...countBleu(output, references, lang), ...countBleu(output, [source], lang)],
  }),
  pairScore: (counts) => scoreIbleu(counts, true),
  corpusScore: (counts) => scoreIbleu(counts, false),
})
