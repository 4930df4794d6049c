import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { findRatingSet, ratingSetInput } from '../ratings/imported/find-rating-set'
import { ask } from './process/ask'

export const removeScoresInput = ratingSetInput.extend({
  metric: z.string().max(1000).describe('The name of the column, as `metrics` in the results has it.'),
})

/** Removes one column of automatic scores from imported ratings. */
export async function removeScores(actor: Actor, input: z.input<typeof removeScoresInput>): Promise<void> {
  const { id, projectId } = await findRatingSet(actor, input, 'researcher')
  const { metric } = parseInput(removeScoresInput, input)
  await ask(id, 'removeScoreColumn', { id, projectId, by: actor.email }, metric)
}
