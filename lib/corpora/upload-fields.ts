import { z } from 'zod'
import { idField, recordOf, requiredText, storableText } from '@/core/fields'
import { layoutFields } from '../formats/layout-fields'
import { MOST_OWN_SCORES } from '../formats/own-scores'
import { textUnits } from '../formats/read-plain-text'

export const contentKinds = ['pairs', 'texts', 'lines', 'references', 'reference-lines', 'scores'] as const
export type ContentKind = (typeof contentKinds)[number]

export const headersField = (most: number) => z.array(requiredText(1000)).max(most).default([])

/** How to read an upload. A preview and an import take the same. */
export const uploadFields = {
  projectId: idField,
  file: requiredText(255).default('upload').describe('The file’s name, for messages and to tell CSV from plain text.'),
  kind: z
    .enum(contentKinds)
    .optional()
    .describe(
      '`pairs`: sources with outputs. `texts`: sources or articles alone. By default, `pairs` if the file has their ' +
        'columns, else `texts`. The others add to a data set. `lines`: one system’s outputs, a line for each source. ' +
        '`references`: a table of items and their references. `reference-lines`: one more reference for each source, ' +
        'a line for each. `scores`: a table of items, systems and your own scores.',
    ),
  columns: recordOf(storableText(1000), 100)
    .default({})
    .describe(
      'Role to header or position (`#3`), as JSON, for columns that are not recognised by name. An empty header ' +
        'means none. References have the roles `reference`, `reference2` and so on.',
    ),
  scores: headersField(MOST_OWN_SCORES).describe(
    'The columns that hold your own scores. With `kind=scores`, by default all that hold numbers.',
  ),
  omit: headersField(200).describe('Columns to leave out. All others without a role are kept as extra columns.'),
  ...layoutFields,
  encoding: requiredText(40).optional().describe('Only for encodings other than Unicode and Windows-1252.'),
  textPer: z.enum(textUnits).optional().describe('What makes one text in plain text.'),
}

/** The choices that decide how a file is read. */
export type Reading = Omit<z.output<z.ZodObject<typeof uploadFields>>, 'projectId' | 'file' | 'kind'>
