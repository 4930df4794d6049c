import { bleuSettings, countBleu, scoreBleu } from './bleu'
import { lexicalMetric } from './lexical-metric'

/** BLEU with the source as the only reference. */
export const selfBleu = lexicalMetric({
  name: 'self-bleu',
  label: 'Self-BLEU',
  description: 'How many runs of one to four words the output shares with its source. Lower is more diverse.',
  more: 'lower',
  range: [0, 100],
  reads: 'own-tokens',
  settings: bleuSettings,
  countPair: ({ source, output }, lang) => ({ counts: countBleu(output, [source], lang) }),
  pairScore: (counts) => scoreBleu(counts, true),
  corpusScore: (counts) => scoreBleu(counts, false),
})
