import { z } from 'zod'
import { Prisma, type Tx } from '../db/client'
import { realShare } from '../studies/raters-needed'
import { answersSchema, shownScreenSchema, type Answers } from '../studies/screen'
import { findAssignments, screenOf, type Assignment } from './assignments'
import { answersIn } from './check-answers'
import { CORRECTABLE } from './find-control'
import { countRemaining } from './find-screens'
import { withVisit, type Visit } from './visit'

/** The rater's last few answers, but for those to a text alone whose source they have seen since. */
export async function correctable(tx: Tx, visit: Visit): Promise<Assignment[]> {
  if (visit.status === 'closed' || visit.excluded) return []
  const recent = await findAssignments(tx, visit, Prisma.sql`a.state = 'submitted'`, CORRECTABLE)
  return recent.filter(({ purpose, sourceSeen }) => purpose !== 'practice' && !sourceSeen)
}

export async function answersOf(tx: Tx, { design }: Visit, { id, revision, unitIds }: Assignment): Promise<Answers> {
  const ratings = await tx.rating.findMany({ where: { assignmentId: id, revision } })
  return answersIn(ratings, unitIds, design)
}

export const ownProgressSchema = z.object({
  done: z.int(),
  atMost: z.int().describe('Others rate too, so fewer may come.'),
  recent: z.array(z.object({ screen: shownScreenSchema, answers: answersSchema, comment: z.string() })),
})
export type OwnProgress = z.output<typeof ownProgressSchema>

export const getOwnProgress = (token: string): Promise<OwnProgress> =>
  withVisit(token, async (tx, visit) => {
    const recent = []
    for (const assignment of await correctable(tx, visit)) {
      const submission = await tx.submission.findFirst({
        where: { assignmentId: assignment.id, revision: assignment.revision },
      })
      recent.push({
        screen: await screenOf(tx, visit, assignment),
        answers: await answersOf(tx, visit, assignment),
        comment: submission?.comment ?? '',
      })
    }
    const { quota, checkEvery, repeatEvery } = visit.design
    const allowed = quota === null ? 100_000 : Math.max(0, quota - visit.screensDone)
    const real = await countRemaining(tx, visit, allowed)
    // An exact count would stand still on a check or a repeat, and so give it away.
    const rough =
      checkEvery === null && repeatEvery === null ? real : 10 * Math.ceil(real / realShare(visit.design) / 10)
    return { done: visit.screensDone, atMost: Math.min(allowed, rough), recent }
  })
