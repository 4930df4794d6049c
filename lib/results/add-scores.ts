import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { withSpooled, type Upload } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { findRatingSet, ratingSetInput } from '../ratings/imported/find-rating-set'
import { scoresOptions } from '../ratings/imported/reading-options'
import { ratingSetSummarySchema } from '../ratings/imported/stored-bundle'
import { scoreChangeSchema } from '../ratings/merge-scores'
import { ask } from './process/ask'

export const addScoresInput = ratingSetInput.extend(scoresOptions.shape)

export const addScoresReply = z.object({
  summary: ratingSetSummarySchema,
  warnings: z.array(z.string()),
  changes: z.array(scoreChangeSchema).describe('What happened to each column of the file.'),
})

/** Adds automatic scores that were made elsewhere: a table of `item`, `system` and one column per metric. */
export async function addScores(
  actor: Actor,
  input: z.input<typeof addScoresInput>,
  stream: Upload['stream'],
): Promise<z.output<typeof addScoresReply>> {
  const { id, projectId } = await findRatingSet(actor, input, 'researcher')
  const options = parseInput(scoresOptions, input)
  return withSpooled({ name: options.file, stream }, (_, path) =>
    ask(id, 'readScoresUpload', { id, projectId, by: actor.email }, path, options),
  )
}
