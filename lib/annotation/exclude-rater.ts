import type { z } from 'zod'
import { requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { changeRater, raterInput } from './change-rater'
import { freeSeats, seatSurplus } from './seats'

export const excludeRaterInput = raterInput.extend({
  reason: requiredText(500).describe('It appears in every report.'),
})

/** The rater's answers stay but stop counting, and their seats go to surplus answers or back to the pool. */
export async function excludeRater(actor: Actor, input: z.input<typeof excludeRaterInput>): Promise<void> {
  const { reason, ...key } = parseInput(excludeRaterInput, input)
  await changeRater(actor, key, { action: 'rater.excluded', note: reason }, async (tx, { participationId }) => {
    const data = { excludedAt: new Date(), excludedBy: actor.email, exclusionReason: reason }
    await tx.participation.update({ where: { id: participationId }, data })
    await seatSurplus(tx, await freeSeats(tx, { participationId }))
  })
}

/** The rater's answers count again wherever nobody has taken their place. The rest are surplus. */
export async function includeRater(actor: Actor, input: z.input<typeof raterInput>): Promise<void> {
  await changeRater(
    actor,
    parseInput(raterInput, input),
    { action: 'rater.included' },
    async (tx, { participationId }) => {
      const data = { excludedAt: null, excludedBy: null, exclusionReason: null }
      await tx.participation.update({ where: { id: participationId }, data })
      const answered = await tx.assignment.findMany({
        where: { participationId, purpose: 'real' },
        select: { screenId: true },
      })
      await seatSurplus(
        tx,
        answered.map(({ screenId }) => screenId),
        { displace: true },
      )
    },
  )
}
