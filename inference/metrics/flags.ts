import { isBlank, plainForm } from '../text/normalize'
import type { TextPair } from './metric'

/** Outputs that scores flatter: an empty one looks diverse, and a copy looks faithful. */
export type Flag = 'empty' | 'copy'

export const flagNotes: Record<Flag, string> = {
  empty: 'The output is empty.',
  copy: 'The output copies its source, apart from case, spacing or punctuation.',
}

export function flagPair({ source, output }: TextPair): Flag[] {
  if (isBlank(output)) return ['empty']
  return plainForm(source) === plainForm(output) ? ['copy'] : []
}
