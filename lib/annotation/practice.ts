import type { Tx } from '../db/client'
import { practiceTries } from '../studies/practice-tries'
import type { ShownScreen } from '../studies/screen'
import { assign, screenOf, type Assignment } from './assignments'
import type { Offer } from './find-screens'
import type { Visit } from './visit'

/** A skipped screen comes back once, and that uses up no try. */
const SKIPS = 2

type Attempt = Pick<Assignment, 'screenId' | 'state'> & { passed: boolean | null }

/** Whether the last screen comes again. It does so only while the rater still has something to gain by it. */
function comesAgain(visit: Visit, attempts: Attempt[], passed: number): boolean {
  const own = attempts.filter(({ screenId }) => screenId === attempts.at(-1)?.screenId)
  if (own.length === 0 || own.some((attempt) => attempt.passed) || passed >= visit.design.practiceToPass) return false
  const skips = own.filter(({ state }) => state === 'skipped').length
  return skips < SKIPS && own.length - skips < practiceTries(visit.design, visit)
}

/** The next practice screen, or after the last one whether the rater may go on. */
export async function practise(tx: Tx, visit: Visit): Promise<ShownScreen | boolean> {
  const { studyId, participationId, design, screensServed, retries } = visit
  const attempts: Attempt[] =
    screensServed === 0
      ? []
      : await tx.assignment.findMany({
          where: { participationId, purpose: 'practice' },
          select: { screenId: true, state: true, passed: true },
          orderBy: { sequence: 'asc' },
        })
  const passed = new Set(attempts.filter((attempt) => attempt.passed).map(({ screenId }) => screenId)).size
  const again = comesAgain(visit, attempts, passed)
  const index = screensServed - retries - Number(again)
  const canPass = passed + design.practice.length - index >= design.practiceToPass
  if (index < design.practice.length && canPass) {
    const { id, phase, form, unitIds } = await tx.screen.findFirstOrThrow({
      where: { studyId, purpose: 'practice' },
      orderBy: { position: 'asc' },
      skip: index,
    })
    if (again) await tx.participation.update({ where: { id: participationId }, data: { retries: ++visit.retries } })
    const attempt = 1 + attempts.filter(({ screenId }) => screenId === id).length
    const offer = { screenId: id, phase, form: form as Offer['form'], unitIds }
    return screenOf(tx, visit, await assign(tx, visit, { ...offer, purpose: 'practice', attempt }))
  }
  const qualified = passed >= design.practiceToPass
  await tx.participation.update({ where: { id: participationId }, data: { qualified } })
  return qualified
}
