import { z } from 'zod'
import { nameField, requiredText } from '@/core/fields'
import { uploadFields } from '../../corpora/upload-fields'
import { layoutFields } from '../../formats/layout-fields'
import { fileKinds } from '../files/kinds/list'
import { repeatRuleNames } from '../repeat-rules'

const { file, columns, encoding } = uploadFields

export const fileOptions = z.object({ file, columns, encoding })

export const scoresOptions = fileOptions.extend({
  replace: z
    .boolean()
    .default(true)
    .describe('False refuses a file that would replace a score which was uploaded before.'),
})

const listOf = (characters: number, entries: number) => z.array(requiredText(characters)).max(entries).optional()

/** How to read a file of ratings. A preview and an import take the same. */
export const readingOptions = fileOptions.extend({
  ...layoutFields,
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
  rows: z
    .enum(['ratings', 'raters'])
    .optional()
    .describe('`raters` reads a survey, which has a row per rater and a column per text.'),
  texts: listOf(500, 2000).describe('For a survey: the columns that hold ratings. By default their contents decide.'),
  pattern: requiredText(500)
    .optional()
    .describe(
      'What the headers of the ratings say, as `{item}_{system}`. It may name `{criterion}` and `{rater}` too.',
    ),
  kind: listOf(5000, 100).describe(`As \`category\` or \`meaning=comparison\`. The kinds are ${fileKinds.join(', ')}.`),
  labels: listOf(5000, 100).describe(
    'The words of a scale from its lowest point, as `bad,fair,good` or `fluency=bad,good`.',
  ),
  labelSeparator: requiredText(10).optional().describe('With `;`, the answer `a;b` is the labels a and b.'),
  missing: listOf(200, 20).describe('Values that mean no rating, such as `99`.'),
  lowerIsBetter: listOf(500, 150).describe('The scales, and columns of your own scores, on which less is better.'),
  scoreColumns: listOf(500, 50).describe('The columns that hold your own automatic scores.'),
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
