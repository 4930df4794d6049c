import { z } from 'zod'
import { requiredText } from '@/core/fields'

/** The part of a design that ties a study to an earlier one, such as its pilot. */
export const followFields = z.strictObject({
  study: requiredText(200).describe('The id of a launched study of the same project.'),
  sources: z
    .enum(['new', 'any'])
    .default('new')
    .describe('`new` leaves out the sources of that study, and of those that it follows in turn.'),
  raters: z
    .enum(['any', 'new', 'passed'])
    .default('any')
    .describe('`new` leaves out the raters of all those studies. `passed` admits only those who passed that study.'),
})

export type Follows = z.output<typeof followFields>
