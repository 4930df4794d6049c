import { z } from 'zod'
import { Prisma, type Tx } from '../db/client'
import type { ShownScreen } from '../studies/screen'
import { expectsMoreRounds } from '../studies/study-plan'
import { assign, findAssignments, screenOf, type Assignment } from './assignments'
import type { Ending } from './ending'
import { findControl } from './find-control'
import { countRemaining, findOpenScreens, openScreensOfSource, type OpenScreen, type Search } from './find-screens'
import { hasPlace, holdPlace, markPresent } from './hold-place'
import { end, excludedPage, lastPage, pause } from './last-page'
import { practise } from './practice'
import { freeSeats, seatSurplus, takeSeat } from './seats'
import type { Step } from './step'
import { isPaid, parseRaterInput, withVisit, type Visit } from './visit'

/** A source is kept this many screens from its last showing, where there is a choice. */
const SPACING = 7
/** Others can take every candidate between the search and the lease. */
const SEARCHES = 4
/** For a paid rater who would have to wait, the lease of someone else is over after this share of its time. */
const PATIENCE = 1 / 6

function lease(tx: Tx, { participationId, now, design }: Visit, screenId: number, freeBy = now): Promise<boolean> {
  return takeSeat(
    tx,
    { screenId, participationId },
    { now: freeBy, until: new Date(now.getTime() + design.leaseMinutes * 60_000) },
  )
}

/** Renews the lease on the open screen, or lets the screen lapse if its seat is gone or its source has been seen. */
async function resume(tx: Tx, visit: Visit, open: Assignment): Promise<boolean> {
  if (open.purpose === 'practice') return true
  if (!open.sourceSeen && (open.purpose !== 'real' || (await lease(tx, visit, open.screenId)))) return true
  await tx.assignment.update({ where: { id: open.id }, data: { state: 'lapsed' } })
  await seatSurplus(tx, await freeSeats(tx, { participationId: visit.participationId, filled: false }))
  return false
}

/** Screens that lack the most answers come first among equals, so that the last people are not needed for one each. */
function spaced(screens: OpenScreen[], recent: Assignment[]): OpenScreen[] {
  const nearness = ({ sourceKey }: OpenScreen): number => {
    const age = recent.findIndex((assignment) => assignment.sourceKey === sourceKey)
    return age < 0 ? 0 : SPACING - age
  }
  return screens.toSorted((a, b) => nearness(a) - nearness(b) || (b.lacking ?? 0) - (a.lacking ?? 0))
}

async function claim(tx: Tx, visit: Visit, recent: Assignment[], search: Search): Promise<ShownScreen | undefined> {
  for (let tries = 0; tries < SEARCHES; tries++) {
    const screens = await findOpenScreens(tx, visit, search)
    if (screens.length === 0) return undefined
    const control = await findControl(tx, visit, {
      showsSource: screens[0].phase === 'withSource',
      form: screens[0].form,
    })
    if (control) return screenOf(tx, visit, await assign(tx, visit, control))
    // In a lean design one rater should judge all systems of a source, so that their leniency cancels in the differences.
    const last = visit.design.lean && recent.find(({ purpose }) => purpose === 'real')
    const siblings = last ? await openScreensOfSource(tx, visit, screens[0].phase, last.sourceKey) : []
    for (const screen of [...siblings, ...spaced(screens, recent)]) {
      if (screen.abandoned) await seatSurplus(tx, [screen.screenId])
      if (await lease(tx, visit, screen.screenId, search.freeBy))
        return screenOf(tx, visit, await assign(tx, visit, { ...screen, purpose: 'real' }))
    }
  }
  return undefined
}

/** A screen, or whether one may still come. */
async function findWork(tx: Tx, visit: Visit, recent: Assignment[]): Promise<ShownScreen | boolean> {
  const screen = await claim(tx, visit, recent, { freeBy: visit.now, holdsBack: true })
  if (screen) return screen
  if ((await countRemaining(tx, visit, 1)) === 0) return false
  if (!isPaid(visit)) return true
  // A paid rater takes over from someone who has fallen silent. And no source is held back from them any longer,
  // since in a crowd the holder of a text alone either rates it or leaves their place to a newcomer.
  const freeBy = new Date(visit.now.getTime() + (1 - PATIENCE) * visit.design.leaseMinutes * 60_000)
  return (await claim(tx, visit, recent, { freeBy, holdsBack: false })) ?? true
}

/** How it ends for someone who had a place, and gets no more screens. */
function lastEnding({ design, screensServed, screensDone, retries, viaOpenLink, qualified, status }: Visit): Ending {
  if (screensDone > 0) return 'completed'
  const skipped = status !== 'closed' && screensServed > design.practice.length + retries
  if (skipped) return 'skipped-all'
  // They were promised work and have practised for it, so that its lack is not held against them.
  if (viaOpenLink && design.practice.length > 0 && qualified) return 'completed'
  return status === 'closed' ? 'study-closed' : 'full'
}

/** Why the rater cannot go on to the welcome page or a screen, if they cannot. It also gives them their place. */
export async function barrier(tx: Tx, visit: Visit): Promise<Step | undefined> {
  const { viaOpenLink, status, design } = visit
  if (visit.excluded) return excludedPage(visit)
  if (visit.ending) return lastPage(visit.ending, visit)
  if (visit.qualified === false) return lastPage('failed-practice', visit)
  if (viaOpenLink && visit.screensDone >= (design.quota ?? Infinity)) return end(tx, visit, 'completed')
  if (status === 'draft') return pause('not-launched', visit)
  if (status === 'paused' || (status === 'closed' && !viaOpenLink)) {
    if (status === 'paused' && hasPlace(visit)) await markPresent(tx, visit)
    return pause(status, visit)
  }
  const refusal = await holdPlace(tx, visit)
  if (refusal) return refusal === 'later' ? pause('waiting', visit) : end(tx, visit, refusal)
  return status === 'closed' ? end(tx, visit, lastEnding(visit)) : undefined
}

export const recentAssignments = (tx: Tx, visit: Visit): Promise<Assignment[]> =>
  findAssignments(tx, visit, Prisma.sql`true`, SPACING)

/** The rater's open screen, or else a new one, or else why there is none. `known` spares reading the recent screens. */
export async function nextStep(tx: Tx, visit: Visit, known?: Assignment[]): Promise<Step> {
  const stopped = await barrier(tx, visit)
  if (stopped) return stopped
  if (!visit.started) return pause('welcome', visit)
  const show = (screen: ShownScreen): Step => ({ state: 'screen', done: visit.screensDone, screen })

  const recent = known ?? (await recentAssignments(tx, visit))
  if (recent[0]?.state === 'open' && (await resume(tx, visit, recent[0])))
    return show(await screenOf(tx, visit, recent[0]))
  if (visit.qualified === null) {
    const practice = await practise(tx, visit)
    if (practice === false) return end(tx, visit, 'failed-practice')
    if (practice !== true) return show(practice)
    visit.qualified = true
  }
  if (visit.screensDone >= (visit.design.quota ?? Infinity)) return end(tx, visit, 'completed')
  // Asked before the search, since the last round may open in between.
  const moreRounds = visit.design.rounds !== undefined && (await expectsMoreRounds(tx, visit.studyId))
  const work = await findWork(tx, visit, recent)
  if (typeof work === 'object') return show(work)
  return work || moreRounds ? pause('waiting', visit) : end(tx, visit, lastEnding(visit))
}

export const claimScreen = (token: string): Promise<Step> => withVisit(token, nextStep)

export const stopWaitingInput = z.object({
  decline: z.boolean().optional().describe('On the welcome page, gives up a place that the open link gave.'),
})

/** For a rater who would rather not wait for seats that others hold, or would rather not begin. */
export async function stopWaiting(token: string, input: z.input<typeof stopWaitingInput> = {}): Promise<Step> {
  const { decline } = await parseRaterInput(token, stopWaitingInput, input)
  return withVisit(token, async (tx, visit) => {
    const step = await nextStep(tx, visit)
    if (step.state === 'welcome' && decline && visit.viaOpenLink) return end(tx, visit, 'declined')
    if (step.state !== 'waiting') return step
    // Someone who is back between two rounds has no place yet.
    return end(tx, visit, hasPlace(visit) ? lastEnding(visit) : visit.screensServed > 0 ? 'place-lost' : 'full')
  })
}
