import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { wholeNumber } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../../projects/actor'
import { openStudy, studyInput } from '../../studies/open-study'
import { readPlan } from '../../studies/study-plan'
import { advanceRound } from './advance-rounds'

export const openNextRoundInput = studyInput.extend({
  after: wholeNumber(1, 10).describe('The round that is open now, so that a request sent twice opens one round.'),
})

/** Ends a round that lacks its last ratings, or goes on after the comparisons were settled. */
export async function openNextRound(actor: Actor, input: z.input<typeof openNextRoundInput>): Promise<void> {
  const { after, ...key } = parseInput(openNextRoundInput, input)
  const study = await openStudy(actor, key, 'researcher')
  if (!readPlan(study.plan)?.rounds) throw new ParaPanelError('conflict', 'This study has no rounds that have begun.')
  if (after !== study.openRound) throw new ParaPanelError('conflict', `Round ${study.openRound} is the open one now.`)
  await advanceRound(study.id, after, actor)
}
