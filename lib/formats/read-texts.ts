import { errorIn, type Place } from './place'
import { nameFault } from './read-pairs'
import { openTable, type ReadOptions, reject } from './read-table'
import type { Roles } from './roles'
import type { Input } from './unpack'

export interface TextRecord extends Place {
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
    ],
  },
  id: { names: ['item', ['doc id', 'document id', 'text id', 'article id', 'item id'], 'digest'] },
  url: { names: ['link', 'meta url', 'metadata url'] },
  domain: { names: ['source domain', 'site', 'host'] },
  title: { names: ['headline'] },
  language: { names: ['lang'] },
} satisfies Roles

/** Reads texts from a table or from plain text. Empty texts are left out, with one warning for all. */
export async function* readTexts(input: Input, options: ReadOptions = {}): AsyncGenerator<TextRecord> {
  const table = await openTable(input, textRoles, options)
  let count = 0
  let empty: (Place & { count: number }) | undefined
  for await (const { file, line, values } of table.rows) {
    const { text, id = String(count + (empty?.count ?? 0) + 1), ...about } = values
    const fault = nameFault('id', id)
    if (!text) {
      empty ??= { file, line, count: 0 }
      empty.count++
    } else if (fault) {
      reject({ file, line }, fault, options)
    } else {
      count++
      yield { file, line, id, text, ...about, numbered: values.id === undefined }
    }
  }
  if (count === 0) throw errorIn(table.file, 'there are no texts that can be read.')
  if (empty) {
    const others = empty.count > 1 ? `, as were ${empty.count - 1} more` : ''
    options.onWarning?.(`${empty.file}, line ${empty.line}: the text is empty and was left out${others}.`)
  }
}
