import { ParaPanelError } from '@/core/error'
import { kindNames } from '@/core/questions/question'
import { quoted } from '../../../formats/place'
import { plainName } from '../../../formats/roles'
import type { RepeatRule } from '../../repeat-rules'
import type { Scales } from '../parse-scales'
import type { WordOptions } from '../score-cell'
import type { AnswerReader, KindRole } from './answer-reader'
import { categoryReader } from './category-reader'
import { comparisonReader } from './comparison-reader'
import { scaleReader } from './scale-reader'
import { spansReader } from './spans-reader'
import { textReader } from './text-reader'

/** A file cannot show that its texts are corrections of the outputs, so that has a name of its own here. */
export const fileKinds = [...kindNames, 'correction'] as const
export type FileKind = (typeof fileKinds)[number]

/** The kind of every criterion that is not named is under the empty name. */
export type Kinds = Map<string, FileKind>

export interface KindOptions extends WordOptions {
  kinds?: Kinds
  scales?: Scales
  repeated?: RepeatRule
  /** With `;`, the answer `a;b` is the labels a and b. */
  labelSeparator?: string
}

/** What the user said of this criterion, though perhaps in another case or with other punctuation. */
export function statedFor<Value>(name: string, stated = new Map<string, Value>()): Value | undefined {
  const nearly = [...stated].find(([key]) => plainName(key) && plainName(key) === plainName(name))
  return stated.get(name) ?? nearly?.[1]
}

export const readers: Record<FileKind, (name: string, options: KindOptions) => AnswerReader> = {
  scale: (name, { scales, labels }) =>
    scaleReader(name, statedFor(name, scales) ?? scales?.get(''), statedFor(name, labels) ?? labels?.get('')),
  category: (name, { labelSeparator }) => categoryReader(name, labelSeparator),
  comparison: (name, { repeated = 'refuse' }) => comparisonReader(name, { keepRepeats: repeated === 'refuse' }),
  spans: spansReader,
  text: (name) => textReader(name, false),
  correction: (name) => textReader(name, true),
}

/** The kind that these columns are made for, if any. Its answers need no column of scores. */
export function kindOfColumns(
  mapping: Partial<Record<KindRole | 'system' | 'score', string>>,
): 'comparison' | 'spans' | undefined {
  const { system, system_a, system_b, choice, rank, start, end, severity, weight, score } = mapping
  if ((system_a && system_b && (choice || score)) || (system && rank)) return 'comparison'
  return start && end && (severity || weight) ? 'spans' : undefined
}

/** Reads kinds written as `category` or `meaning=comparison`, singly or separated by commas. */
export function parseKinds(texts: string[]): Kinds {
  const kinds: Kinds = new Map()
  const afterKind = new RegExp(`(?<=${fileKinds.join('|')})\\s*[,;\\n]`, 'i')
  for (const text of texts.flatMap((list) => list.split(afterKind)).filter((text) => text.trim())) {
    const at = text.lastIndexOf('=')
    const word = text.slice(at + 1).trim()
    const kind = fileKinds.find((each) => each === word.toLowerCase())
    if (!kind)
      throw new ParaPanelError(
        'invalid',
        `${quoted(word)} is not a kind of question. The kinds are ${fileKinds.join(', ')}.`,
      )
    kinds.set(text.slice(0, Math.max(0, at)).trim().normalize(), kind)
  }
  return kinds
}
