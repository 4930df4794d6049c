import { z } from 'zod'
import { nameField, requiredText } from '@/core/fields'
import { uploadFields } from '../../corpora/upload-fields'
import { repeatRuleNames } from '../repeat-rules'

const { file, columns, encoding } = uploadFields

export const fileOptions = z.object({ file, columns, encoding })

export const scoresOptions = fileOptions.extend({
  replace: z
    .boolean()
    .default(true)
    .describe('False refuses a file that would replace a score which was uploaded before.'),
})

/** How to read a file of ratings. A preview and an import take the same. */
export const readingOptions = fileOptions.extend({
  criteria: z
    .array(requiredText(500))
    .max(100)
    .optional()
    .describe('For a wide file: the columns that each hold one criterion.'),
  raters: z
    .array(requiredText(500))
    .max(2000)
    .optional()
    .describe('For a wide file: the columns that each hold one rater.'),
  scale: z
    .array(requiredText(5000))
    .max(100)
    .default([])
    .describe('As `1..5` or `simplicity=-2..2`. By default, the lowest rating to the highest.'),
  repeated: z.enum(repeatRuleNames).default('refuse').describe('What to do when a rater rated a text twice.'),
  systemSeparator: requiredText(10).optional().describe('With `+`, the system `a+b` is a text that a and b share.'),
})

export const importOptions = readingOptions.extend({
  name: requiredText(200).optional().describe('By default, the file’s name.'),
  lang: nameField.regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/, 'Give a language tag, such as en or de.').default('en'),
  score: z
    .boolean()
    .default(true)
    .describe('Score the texts, if the file has them, with the metrics that need no model.'),
})
