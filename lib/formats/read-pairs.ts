import { createHash } from 'node:crypto'
import { type FurtherCells, furtherCellsOf, type FurtherOptions } from './further-cells'
import { limits } from './limits'
import { errorIn, type Place, quoted } from './place'
import { openTable, reject } from './read-table'
import { withoutReferenceRoles } from './references'
import type { Roles } from './roles'
import type { Input } from './unpack'

export interface PairRecord extends Place, FurtherCells {
  item: string
  system: string
  source: string
  /** May be empty: a system that wrote nothing has still been tried. */
  output: string
  /** The file has no items, so `item` is only the source's number. */
  numbered?: boolean
}

export const pairRoles = {
  source: {
    required: true,
    holds: 'text',
    names: [
      ['src', 'source text', 'source sentence', 'original', 'original text', 'original sentence', 'orig', 'complex'],
      ['input', 'input text', 'sentence1', 'text1', 'question1'],
      ['text', 'sentence'],
    ],
  },
  output: {
    required: true,
    holds: 'text',
    names: [
      [
        ...['output text', 'system output', 'paraphrase', 'hypothesis', 'hyp', 'prediction', 'candidate', 'generated'],
        ...[
          'generation',
          'rewrite',
          'simplified',
          'simplification',
          'target',
          'tgt',
          'sentence2',
          'text2',
          'question2',
        ],
      ],
    ],
  },
  item: { names: ['item id', 'source id', ['sentence id', 'sent id', 'segment id', 'seg id', 'doc id'], 'id'] },
  system: {
    names: [
      ['system name', 'system id', 'sys', 'sys name'],
      ['model', 'model name', 'method'],
    ],
  },
} satisfies Roles

/** The system of a file that names none. */
export const DEFAULT_SYSTEM = 'system'

export interface PairOptions extends FurtherOptions {
  /** The system of a file without that column. */
  system?: string
}

export const digest = (text: string): string => createHash('sha1').update(text).digest('base64')

export function nameFault(role: string, name: string): string | undefined {
  if (name === '') return `the ${role} is empty, though the file has a column for it.`
  if (name.length <= limits.nameCharacters) return undefined
  return `the ${role} ${quoted(name)} is longer than ${limits.nameCharacters} characters. Is that the right column?`
}

/**
 * Reads sources with their outputs. Without an `item` column, the distinct sources are numbered from 1, so that the
 * outputs of several systems for one source share an item. Rows are passed on as they stand, repeats included.
 */
export async function* readPairs(input: Input, options: PairOptions = {}): AsyncGenerator<PairRecord> {
  const table = await openTable(input, pairRoles, { ...options, columns: withoutReferenceRoles(options.columns) })
  const numbers = new Map<string, string>()
  const numberOf = (source: string) => {
    const key = digest(source)
    if (!numbers.has(key)) numbers.set(key, String(numbers.size + 1))
    return numbers.get(key) as string
  }
  let count = 0
  const furtherCells = furtherCellsOf(table, ['item', 'system', 'source', 'output'], options)
  for await (const row of table.rows) {
    const { file, line, values } = row
    const { fault: furtherFault, ...further } = furtherCells(row)
    const { source = '', output = '' } = values
    const item = values.item ?? (table.mapping.item ? '' : numberOf(source))
    const system = values.system ?? (table.mapping.system ? '' : (options.system ?? DEFAULT_SYSTEM))
    const fault = source
      ? (nameFault('item', item) ?? nameFault('system', system) ?? furtherFault)
      : 'the source is empty.'
    if (fault) {
      reject({ file, line }, fault, options)
    } else {
      count++
      yield { file, line, item, system, source, output, numbered: values.item === undefined, ...further }
    }
  }
  if (count === 0) throw errorIn(table.file, 'there are no pairs below the header.')
}
