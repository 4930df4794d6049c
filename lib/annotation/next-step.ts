import { Prisma, type Tx } from '../db/client'
import type { ShownScreen } from '../studies/screen'
import { expectsMoreRounds } from '../studies/study-plan'
import { assign, findAssignments, screenOf, type Assignment } from './assignments'
import { findControl } from './find-control'
import { countRemaining, findOpenScreens, openScreensOfSource, type Offer, type OpenScreen } from './find-screens'
import { freeSeats, seatSurplus, takeSeat } from './seats'
import type { Pause, Step } from './step'
import { withVisit, type Visit } from './visit'

/** A source is kept this many screens from its last showing, where there is a choice. */
const SPACING = 7
/** Others can take every candidate between the search and the lease. */
const SEARCHES = 4

function lease(tx: Tx, { participationId, now, design }: Visit, screenId: number): Promise<boolean> {
  return takeSeat(
    tx,
    { screenId, participationId },
    { now, until: new Date(now.getTime() + design.leaseMinutes * 60_000) },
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

/** The next practice screen, or after the last one whether the rater may go on. */
async function practise(tx: Tx, visit: Visit): Promise<ShownScreen | boolean> {
  const { studyId, participationId, design, screensServed } = visit
  if (screensServed < design.practice.length) {
    const where = { studyId, purpose: 'practice' } as const
    const { id, phase, form, unitIds } = await tx.screen.findFirstOrThrow({
      where,
      orderBy: { position: 'asc' },
      skip: screensServed,
    })
    const offer = { screenId: id, phase, form: form as Offer['form'], unitIds }
    return screenOf(tx, visit, await assign(tx, visit, { ...offer, purpose: 'practice' }))
  }
  const qualified =
    (await tx.assignment.count({ where: { participationId, purpose: 'practice', passed: true } })) >=
    design.practiceToPass
  await tx.participation.update({ where: { id: participationId }, data: { qualified } })
  return qualified
}

function spaced(screens: OpenScreen[], recent: Assignment[]): OpenScreen[] {
  const nearness = ({ sourceKey }: OpenScreen): number => {
    const age = recent.findIndex((assignment) => assignment.sourceKey === sourceKey)
    return age < 0 ? 0 : SPACING - age
  }
  return screens.toSorted((a, b) => nearness(a) - nearness(b))
}

async function claim(tx: Tx, visit: Visit, recent: Assignment[]): Promise<ShownScreen | undefined> {
  for (let search = 0; search < SEARCHES; search++) {
    const screens = await findOpenScreens(tx, visit)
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
      if (await lease(tx, visit, screen.screenId))
        return screenOf(tx, visit, await assign(tx, visit, { ...screen, purpose: 'real' }))
    }
  }
  return undefined
}

export function pause(state: Pause, { design, screensDone, viaOpenLink }: Visit): Step {
  const { completionCode: code, redirectUrl: url } = design.recruitment
  const earned = viaOpenLink && screensDone > 0 && (state === 'done' || state === 'closed')
  return { state, done: screensDone, ...(earned && { completion: { code, url } }) }
}

/** A crowd worker's end is final, so that their code stays theirs. A colleague can come back for seats that reopen. */
export async function finish(tx: Tx, visit: Visit): Promise<Step> {
  if (visit.screensServed <= visit.design.practice.length) return pause('full', visit)
  if (visit.viaOpenLink)
    await tx.participation.update({ where: { id: visit.participationId }, data: { finishedAt: visit.now } })
  return pause('done', visit)
}

function barrier(visit: Visit): Pause | undefined {
  if (visit.excluded) return 'excluded'
  if (visit.finished) return 'done'
  if (visit.qualified === false) return 'not-qualified'
  if (visit.status !== 'running') return visit.status === 'draft' ? 'not-launched' : visit.status
  return visit.started ? undefined : 'welcome'
}

/** The rater's open screen, or else a new one, or else why there is none. */
export async function nextStep(tx: Tx, visit: Visit): Promise<Step> {
  const stopped = barrier(visit)
  if (stopped) return pause(stopped, visit)
  const show = (screen: ShownScreen): Step => ({ state: 'screen', done: visit.screensDone, screen })

  const recent = await findAssignments(tx, visit, Prisma.sql`true`, SPACING)
  if (recent[0]?.state === 'open' && (await resume(tx, visit, recent[0])))
    return show(await screenOf(tx, visit, recent[0]))
  if (visit.qualified === null) {
    const outcome = await practise(tx, visit)
    if (outcome === false) return pause('not-qualified', visit)
    if (outcome !== true) return show(outcome)
  }
  if (visit.screensDone >= (visit.design.quota ?? Infinity)) return finish(tx, visit)
  // Asked before the search, since the last round may open in between.
  const moreRounds = visit.design.rounds !== undefined && (await expectsMoreRounds(tx, visit.studyId))
  const screen = await claim(tx, visit, recent)
  if (screen) return show(screen)
  return moreRounds || (await countRemaining(tx, visit, 1)) > 0 ? pause('waiting', visit) : finish(tx, visit)
}

export const claimScreen = (token: string): Promise<Step> => withVisit(token, nextStep)

/** For a rater who would rather not wait for seats that others hold. */
export const stopWaiting = (token: string): Promise<Step> =>
  withVisit(token, async (tx, visit) => {
    const step = await nextStep(tx, visit)
    return step.state === 'waiting' ? finish(tx, visit) : step
  })
