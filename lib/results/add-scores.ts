import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { withSpooled, type Upload } from '../formats/spool'
import type { Actor } from '../projects/actor'
import { findRatingSet, ratingSetInput } from '../ratings/imported/find-rating-set'
import { fileOptions } from '../ratings/imported/reading-options'
import { ratingSetSummarySchema } from '../ratings/imported/stored-bundle'
import { ask } from './process/ask'

export const addScoresInput = ratingSetInput.extend(fileOptions.shape)

export const addScoresReply = z.object({ summary: ratingSetSummarySchema, warnings: z.array(z.string()) })

/** Adds automatic scores that were made elsewhere: a table of `item`, `system` and one column per metric. */
export async function addScores(
  actor: Actor,
  input: z.input<typeof addScoresInput>,
  stream: Upload['stream'],
): Promise<z.output<typeof addScoresReply>> {
  const { id } = await findRatingSet(actor, input, 'researcher')
  const options = parseInput(fileOptions, input)
  return withSpooled({ name: options.file, stream }, (_, path) => ask(id, 'readScoresUpload', id, path, options))
}
