import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { changeRater, raterInput } from './change-rater'
import { linkAddress, newLink } from './rater-link'
import { freeSeats, seatSurplus } from './seats'

/** The link stops working at once. What was rated with it still counts. */
export async function revokeLink(actor: Actor, input: z.input<typeof raterInput>): Promise<void> {
  await changeRater(
    actor,
    parseInput(raterInput, input),
    { action: 'link.revoked' },
    async (tx, { participationId }) => {
      await tx.participation.update({ where: { id: participationId }, data: { linkHash: null } })
      await seatSurplus(tx, await freeSeats(tx, { participationId, filled: false }))
    },
  )
}

export const renewLinkReply = z.object({ link: z.string().nullable() })

/** A new link for the same rater. The old one stops working. */
export async function renewLink(
  actor: Actor,
  input: z.input<typeof raterInput>,
): Promise<z.output<typeof renewLinkReply>> {
  return changeRater(
    actor,
    parseInput(raterInput, input),
    { action: 'link.renewed' },
    async (tx, { participationId }) => {
      const { linkNonce, linkHash } = await tx.participation.update({ where: { id: participationId }, data: newLink() })
      return { link: linkAddress('rate', linkNonce, linkHash) }
    },
  )
}
