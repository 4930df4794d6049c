import { chrfSettings, countChrf, scoreChrf } from './chrf'
import { lexicalMetric } from './lexical-metric'

/** chrF with the source as the only reference. */
export const selfChrf = lexicalMetric({
  name: 'self-chrf',
  label: 'Self-chrF',
  description: 'How many runs of one to six characters the output shares with its source. Lower is more diverse.',
  more: 'lower',
  range: [0, 100],
  reads: 'characters',
  settings: chrfSettings,
  countPair: ({ source, output }) => ({ counts: countChrf(output, [source]) }),
  pairScore: scoreChrf,
  corpusScore: scoreChrf,
})
