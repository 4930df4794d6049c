import { createHash } from 'node:crypto'
import { extraCells, extraColumns, type ExtraColumn } from './extra-columns'
import { limits } from './limits'
import { type ScoreColumn, scoreColumns, scoresIn, scoresProblem } from './own-scores'
import { errorIn, type Place, quoted } from './place'
import { openTable, type ReadOptions, reject, type Row } from './read-table'
import { referenceColumns, referenceProblem, referencesIn, withoutReferenceRoles } from './references'
import type { Roles } from './roles'
import type { Input } from './unpack'

export interface PairRecord extends Place {
  item: string
  system: string
  source: string
  /** May be empty: a system that wrote nothing has still been tried. */
  output: string
  /** The file has no items, so `item` is only the source's number. */
  numbered?: boolean
  /** What people wrote for this source. Absent if the file has no such column, and empty if this row has none. */
  references?: string[]
  /** The cells of the columns that have no role, by header. An empty cell has no entry. */
  columns?: Record<string, string>
  /** The researcher's own scores, from the columns that `scores` names. A missing one has no entry. */
  scores?: Record<string, number>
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

export interface PairOptions extends ReadOptions {
  /** The system of a file without that column. */
  system?: string
  /** The headers of columns that hold the researcher's own scores. */
  scores?: string[]
}

export const digest = (text: string): string => createHash('sha1').update(text).digest('base64')

export function nameFault(role: string, name: string): string | undefined {
  if (name === '') return `the ${role} is empty, though the file has a column for it.`
  if (name.length <= limits.nameCharacters) return undefined
  return `the ${role} ${quoted(name)} is longer than ${limits.nameCharacters} characters. Is that the right column?`
}

/** Where a row keeps what has no role of its own. */
interface Layout {
  headers: string[]
  references: number[]
  scores: ScoreColumn[]
  extra: ExtraColumn[]
}

function layoutOf({ file, headers, positions }: Row<string>, options: PairOptions): Layout {
  const { columns, scores: chosen = [] } = options
  const roles = Object.values(positions) as number[]
  const references = referenceColumns(
    headers,
    roles.map((at) => headers[at]),
    columns,
  )
  const problem = referenceProblem(headers, columns) ?? scoresProblem(headers, chosen, [...roles, ...references])
  if (problem) throw errorIn(file, problem)
  const scores = scoreColumns(headers, chosen)
  const extra = extraColumns(
    { file, headers },
    [...roles, ...references, ...scores.map(({ at }) => at)],
    options.onWarning,
  )
  return { headers, references, scores, extra }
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
  let layout: Layout | undefined
  const warned = new Set<string>()
  const onLeftOut = (column: string, message: string) => {
    if (!warned.has(column)) options.onWarning?.(message)
    warned.add(column)
  }
  for await (const row of table.rows) {
    const { file, line, values, cells } = row
    if (layout?.headers !== row.headers) layout = layoutOf(row, options)
    const { references, fault: referenceFault } = referencesIn(cells, layout.references)
    const { scores, fault: scoreFault } = scoresIn(cells, layout.scores)
    const { source = '', output = '' } = values
    const item = values.item ?? (table.mapping.item ? '' : numberOf(source))
    const system = values.system ?? (table.mapping.system ? '' : (options.system ?? DEFAULT_SYSTEM))
    const fault = source
      ? (nameFault('item', item) ?? nameFault('system', system) ?? referenceFault ?? scoreFault)
      : 'the source is empty.'
    if (fault) {
      reject({ file, line }, fault, options)
    } else {
      count++
      yield {
        file,
        line,
        item,
        system,
        source,
        output,
        numbered: values.item === undefined,
        ...(layout.references.length > 0 && { references }),
        ...(layout.extra.length > 0 && { columns: extraCells(row, layout.extra, onLeftOut) }),
        ...(layout.scores.length > 0 && { scores }),
      }
    }
  }
  if (count === 0) throw errorIn(table.file, 'there are no pairs below the header.')
}
