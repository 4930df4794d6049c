import { lexicalMetric } from './lexical-metric'
import { countTer, scoreTer, terSettings } from './ter'

/** TER with the source as the only reference. */
export const selfTer = lexicalMetric({
  name: 'self-ter',
  label: 'Self-TER',
  description: 'Edits per 100 words of the source, where moving a phrase is one edit. Higher is more diverse.',
  more: 'higher',
  range: [0, null],
  reads: 'words',
  settings: terSettings,
  countPair: ({ source, output }) => countTer(output, [source]),
  pairScore: scoreTer,
  corpusScore: scoreTer,
})
