import { isBlank } from '../text/normalize'
import type { Finding, TextPair } from './metric'

export const NO_REFERENCE: Finding = { counts: null, note: 'The source has no reference.' }

/** A blank reference is none: it would count as the shortest, and so lift BLEU's penalty for short outputs. */
export const referencesOf = ({ references = [] }: TextPair): string[] => references.filter((text) => !isBlank(text))

/** How many references pairs have, as a signature cites it, taking in one more pair. Those without any are not scored. */
export function countReferences(soFar: number | 'var' | undefined, pair: TextPair): number | 'var' | undefined {
  const { length } = referencesOf(pair)
  if (length === 0) return soFar
  return soFar === undefined || soFar === length ? length : 'var'
}
