import type { Tx } from '../db/client'
import type { Design } from '../studies/design'
import { OUTCOME_OF, type Ending, type Outcome } from './ending'
import { freeSeats, seatSurplus } from './seats'
import type { Completion, Pause, Step } from './step'
import type { Visit } from './visit'

/** Programs that know nothing of endings go by the state. */
const STATE_OF: Record<Ending, Pause> = {
  completed: 'done',
  'failed-practice': 'not-qualified',
  'skipped-all': 'done',
  full: 'full',
  'link-closed': 'closed',
  'study-closed': 'closed',
  'not-eligible': 'full',
  declined: 'closed',
  'place-lost': 'full',
}

/** The way back to the recruiting service for people with this outcome, if the design has one. */
export function pathOf({ recruitment }: Design, outcome: Outcome): Completion | undefined {
  const { completionCode, redirectUrl, screenedOutCode, screenedOutUrl, turnedAwayCode, turnedAwayUrl } = recruitment
  if (outcome === 'completed') return { code: completionCode, url: redirectUrl }
  const [code = '', url = ''] =
    outcome === 'screened-out' ? [screenedOutCode, screenedOutUrl] : [turnedAwayCode, turnedAwayUrl]
  return code || url ? { code, url } : undefined
}

function completionOf(ending: Ending, { design, screensDone }: Visit): Completion | undefined {
  const path = pathOf(design, OUTCOME_OF[ending])
  // Whoever has rated must be able to hand in their work, even if the design has no code for their case.
  return path ?? (ending === 'place-lost' && screensDone > 0 ? pathOf(design, 'completed') : undefined)
}

export const pause = (state: Pause, { screensDone }: Visit): Step => ({ state, done: screensDone })

export function lastPage(ending: Ending, visit: Visit): Step {
  const { status, screensDone, design, viaOpenLink } = visit
  const cutShort = ending === 'completed' && status === 'closed' && screensDone < (design.quota ?? Infinity)
  const completion = viaOpenLink ? completionOf(ending, visit) : undefined
  return { state: cutShort ? 'closed' : STATE_OF[ending], done: screensDone, ending, ...(completion && { completion }) }
}

/** An exclusion can be undone, so it is not stored as an ending. Those who had ended before have had their code. */
export function excludedPage(visit: Visit): Step {
  const completion = visit.viaOpenLink && !visit.ending ? pathOf(visit.design, 'screened-out') : undefined
  return { state: 'excluded', done: visit.screensDone, ...(completion && { completion }) }
}

/** A crowd worker's end is final, so that their code stays theirs. A colleague can come back for seats that reopen. */
export async function end(tx: Tx, visit: Visit, ending: Ending): Promise<Step> {
  const { participationId, viaOpenLink, now, status, screensServed } = visit
  if (viaOpenLink || ending === 'not-eligible') {
    await tx.$executeRaw`UPDATE "Participation" SET ending = ${ending}, "finishedAt" = ${now} WHERE id = ${participationId}`
    const freed = screensServed > 0 ? await freeSeats(tx, { participationId, filled: false }) : []
    if (freed.length > 0 && status !== 'closed') await seatSurplus(tx, freed)
  }
  return lastPage(ending, visit)
}
