import { ParaPanelError } from '@/core/error'
import { backTranslate } from './back-translate'
import { copy } from './copy'
import { corpg } from './corpg/corpg'
import type { Generator } from './generator'
import { llm } from './llm'
import { paraphrase } from './paraphrase'
import { reorder } from './reorder'
import { rewrite } from './rewrite'
import { rewriteDocument } from './rewrite-document'
import { shuffleAfter, shuffleBefore } from './shuffle'

export const generators: Generator[] = [
  paraphrase,
  rewrite,
  rewriteDocument,
  backTranslate,
  shuffleBefore,
  shuffleAfter,
  reorder,
  corpg,
  llm,
  copy,
]

export function findGenerator(name: string): Generator {
  const found = generators.find((generator) => generator.name === name)
  if (found) return found
  const names = generators.map((generator) => generator.name).join(', ')
  throw new ParaPanelError('invalid', `There is no generator "${name}". Choose one of: ${names}.`)
}
