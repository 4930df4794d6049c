import type { z } from 'zod'
import { requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { inShortTransactions } from '../operations/steps'
import type { Actor } from '../projects/actor'
import { changeRater, raterInput } from './change-rater'
import { ANSWERS_AT_ONCE, releaseRater, releaseSome } from './release-rater'
import { seatSurplus } from './seats'

export const excludeRaterInput = raterInput.extend({
  reason: requiredText(500).describe('It appears in every report, with pseudonyms in the place of raters’ names.'),
})

/** The rater's answers stay but stop counting, and their seats go to surplus answers or back to the pool. */
export async function excludeRater(actor: Actor, input: z.input<typeof excludeRaterInput>): Promise<void> {
  const { reason, ...key } = parseInput(excludeRaterInput, input)
  const more = await changeRater(
    actor,
    key,
    { action: 'rater.excluded', note: reason },
    async (tx, { participationId }) => {
      const data = { excludedAt: new Date(), excludedBy: actor.email, exclusionReason: reason }
      await tx.participation.update({ where: { id: participationId }, data })
      return releaseSome(tx, participationId, ANSWERS_AT_ONCE)
    },
  )
  if (more) await releaseRater(key.participationId)
}

/** The rater's answers count again wherever nobody has taken their place. The rest are surplus. */
export async function includeRater(actor: Actor, input: z.input<typeof raterInput>): Promise<void> {
  const later = await changeRater(
    actor,
    parseInput(raterInput, input),
    { action: 'rater.included' },
    async (tx, { participationId }) => {
      const data = { excludedAt: null, excludedBy: null, exclusionReason: null }
      await tx.participation.update({ where: { id: participationId }, data })
      const [{ screenIds }] = await tx.$queryRaw<{ screenIds: number[] }[]>`
        SELECT ARRAY(SELECT "screenId" FROM "Assignment" WHERE "participationId" = ${participationId} AND purpose = 'real') AS "screenIds"`
      await seatSurplus(tx, screenIds.splice(0, ANSWERS_AT_ONCE), { displace: true })
      return screenIds
    },
  )
  // What a crash leaves over stays surplus, and takes the free seats when the study is paused or closed.
  if (later.length === 0) return
  await inShortTransactions(async (tx, size) => {
    await seatSurplus(tx, later.splice(0, size), { displace: true })
    return later.length > 0
  })
}
