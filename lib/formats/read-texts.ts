import { type FurtherCells, furtherCellsOf, type FurtherOptions } from './further-cells'
import { type BrokenRecord, errorIn, type Place } from './place'
import { nameFault } from './read-pairs'
import { openTable, reject } from './read-table'
import { withoutReferenceRoles } from './references'
import type { Roles } from './roles'
import { type Input, inputName } from './unpack'

export interface TextRecord extends Place, Pick<FurtherCells, 'references' | 'columns'> {
  /** The file's own id, or else the text's number, counted from 1. */
  id: string
  text: string
  /** The file has no id for it. */
  numbered?: boolean
  /** What a crawled corpus knows of an article, for the mining filters. */
  url?: string
  domain?: string
  title?: string
  language?: string
}

export const textRoles = {
  text: {
    required: true,
    holds: 'text',
    names: [
      'raw content',
      ['content', 'body', 'article', 'document', 'full text', 'maintext'],
      ['source text', 'sentence'],
      ['source', 'src', 'original'],
    ],
  },
  id: { names: ['item', ['doc id', 'document id', 'text id', 'article id', 'item id'], 'digest'] },
  url: { names: ['link', 'meta url', 'metadata url'] },
  domain: { names: ['source domain', 'site', 'host'] },
  title: { names: ['headline'] },
  language: { names: ['lang'] },
} satisfies Roles

const MOST_DAMAGED_NAMED = 10

/**
 * Reads texts from a table or from plain text. Empty texts are left out, with one warning for all. So are the damaged
 * records of a web crawl such as GC4, which always has some and which nobody can mend by hand.
 */
export async function* readTexts(input: Input, options: FurtherOptions = {}): AsyncGenerator<TextRecord> {
  const reading = { ...options, columns: withoutReferenceRoles(options.columns) }
  const table = await openTable(input, textRoles, reading)
  let damaged = 0
  function passOver({ file, line, cause }: BrokenRecord): void {
    if (damaged++ < MOST_DAMAGED_NAMED) options.onWarning?.(`${file}, line ${line}: ${cause} The record was left out.`)
  }
  // The table looks at this option only when it comes to a broken record.
  if (table.mapping.text === 'raw_content') reading.onBroken ??= passOver

  // What the mining filters read is kept among the extra columns too, so that a sample can be drawn by domain.
  const furtherCells = furtherCellsOf(table, ['text', 'id'], { ...options, scores: [] })
  let count = 0
  let empty: (Place & { count: number }) | undefined
  for await (const row of table.rows) {
    const { file, line, values } = row
    const { text, id = String(count + (empty?.count ?? 0) + 1), ...about } = values
    const { fault = nameFault('id', id), ...further } = furtherCells(row)
    if (!text) {
      empty ??= { file, line, count: 0 }
      empty.count++
    } else if (fault) {
      reject({ file, line }, fault, reading)
    } else {
      count++
      yield { file, line, id, text, ...about, numbered: values.id === undefined, ...further }
    }
  }
  if (count === 0) throw errorIn(table.file, 'there are no texts that can be read.')
  if (damaged > 0)
    options.onWarning?.(`${inputName(input)}: damaged records left out: ${damaged.toLocaleString('en')}.`)
  if (empty) {
    const others = empty.count > 1 ? `, as were ${empty.count - 1} more` : ''
    options.onWarning?.(`${empty.file}, line ${empty.line}: the text is empty and was left out${others}.`)
  }
}
