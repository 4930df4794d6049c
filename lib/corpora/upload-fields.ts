import { z } from 'zod'
import { idField, recordOf, requiredText, storableText } from '@/core/fields'
import { textUnits } from '../formats/read-plain-text'

export const contentKinds = ['pairs', 'texts', 'lines'] as const
export type ContentKind = (typeof contentKinds)[number]

/** How to read an upload. A preview and an import take the same. */
export const uploadFields = {
  projectId: idField,
  file: requiredText(255).default('upload').describe('The file’s name, for messages and to tell CSV from plain text.'),
  kind: z
    .enum(contentKinds)
    .optional()
    .describe(
      '`pairs`: sources with outputs. `texts`: sources or articles alone. `lines`: one system’s outputs, a line for ' +
        'each source of the data set. By default, `pairs` if the file has their columns, else `texts`.',
    ),
  columns: recordOf(storableText(1000), 100)
    .default({})
    .describe('Role to header, as JSON, for columns that are not recognised by name. An empty header means none.'),
  encoding: requiredText(40).optional().describe('Only for encodings other than Unicode and Windows-1252.'),
  textPer: z.enum(textUnits).optional().describe('What makes one text in plain text.'),
}
