import type { Tx } from '../db/client'
import { placesOf } from '../studies/open-study'
import { expectsMoreRounds } from '../studies/study-plan'
import { presentSince, type Ending } from './ending'
import { mayTakePart } from './may-take-part'
import { takeCensus, workFor } from './room'
import type { Visit } from './visit'

/** A request this close to the end of a place's time renews it under the lock, or a newcomer could get it meanwhile. */
const MARGIN_MS = 15_000
/** Presence is written at most this often. An answer writes it anyway. */
const GRAIN_MS = 5000

/** Whether this request may renew the rater's presence without asking for a place. */
export function hasPlace({ viaOpenLink, seenAt, design, now }: Visit): boolean {
  return seenAt !== null && (!viaOpenLink || seenAt.getTime() - MARGIN_MS > presentSince(design, now).getTime())
}

export async function markPresent(tx: Tx, visit: Visit): Promise<void> {
  const { participationId, seenAt, now } = visit
  if (seenAt && now.getTime() - seenAt.getTime() < GRAIN_MS) return
  await tx.$executeRaw`
    UPDATE "Participation" SET "seenAt" = ${now}, "arrivedAt" = coalesce("arrivedAt", ${now}) WHERE id = ${participationId}`
  visit.seenAt = now
}

/** `later` is for someone who comes between two rounds. */
type Refusal = Ending | 'later'

async function refusalOf(tx: Tx, visit: Visit): Promise<Refusal | undefined> {
  const { studyId, design, seenAt, screensServed, screensDone, status } = visit
  if (!seenAt && status === 'closed') return 'study-closed'
  if (!seenAt && visit.linkClosed) return 'link-closed'
  // One admission at a time in a study, so that each sees the places that those before it took.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`places ${studyId}`}, 0))`
  visit.now = new Date()
  if (seenAt && seenAt > presentSince(design, visit.now)) return undefined

  const refusal = screensServed > 0 ? 'place-lost' : status === 'closed' ? 'study-closed' : 'full'
  const [places, census] = [placesOf(visit), await takeCensus(tx, visit)]
  if (places !== null && census.taken >= places) return refusal
  // Whoever has done half of their part may complete it, even if that leaves less for others.
  if (screensDone > 0 && screensDone >= (design.quota ?? 0) / 2) return undefined
  if (status === 'closed') return refusal
  // Asked before the count, since the last round may open in between.
  const moreRounds = design.rounds !== undefined && (await expectsMoreRounds(tx, studyId))
  const work = await workFor(tx, visit, census, places !== null)
  if (work === 'enough') return undefined
  return work === 'none' && moreRounds ? 'later' : refusal
}

/** Keeps the rater's place, or finds one for someone who is new or has been away. Otherwise says why there is none. */
export async function holdPlace(tx: Tx, visit: Visit): Promise<Refusal | undefined> {
  if (!visit.seenAt && !visit.started && !(await mayTakePart(tx, visit))) return 'not-eligible'
  const refusal = visit.viaOpenLink && !hasPlace(visit) ? await refusalOf(tx, visit) : undefined
  if (!refusal) await markPresent(tx, visit)
  return refusal
}
