import { splitWords } from '../../text/normalize'
import { editDistance, tooLongToAlign } from './alignments'
import { lexicalMetric } from './lexical-metric'
import { numberWords } from './tokens'

const rate = ([edits, sourceWords]: number[]) => (100 * edits) / sourceWords

export const selfWer = lexicalMetric({
  name: 'self-wer',
  label: 'Self-WER',
  description: 'Words inserted, deleted or replaced per 100 words of the source. Higher is more diverse.',
  more: 'higher',
  range: [0, null],
  reads: 'words',
  settings: () => ({ case: 'mixed', tok: 'space' }),
  countPair(pair) {
    const [source, output] = numberWords(splitWords(pair.source), splitWords(pair.output))
    if (source.length === 0) return { counts: null, note: 'The source has no words.' }
    return tooLongToAlign(source, output) ?? { counts: [editDistance(source, output), source.length] }
  },
  pairScore: rate,
  corpusScore: rate,
})
