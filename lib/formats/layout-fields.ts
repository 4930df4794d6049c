import { z } from 'zod'
import { requiredText } from '@/core/fields'
import { limits } from './limits'
import { sheetMeanings } from './sheet'

/** How a table is laid out, as the API takes it for every file of pairs or ratings. */
export const layoutFields = {
  noHeader: z.boolean().optional().describe('The first row is data. Choose the columns by position, as `#1`, `#2`…'),
  systems: z
    .array(requiredText(limits.nameCharacters))
    .max(limits.columns)
    .optional()
    .describe('The columns, or the sheets of a workbook, that each hold one system.'),
  sheet: requiredText(200).optional().describe('The one sheet of a workbook to read.'),
  sheets: z
    .enum(sheetMeanings)
    .optional()
    .describe('What the sheets of a workbook stand for. By default their contents decide, and a warning says how.'),
}
