import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, recordOf, requiredText, storableText } from '@/core/fields'
import { verdicts } from '@/core/questions/kind'
import { answerSchema } from '@/core/questions/question'
import type { Tx } from '../db/client'
import type { Feedback } from '../studies/feedback'
import { getAssignment, type Assignment } from './assignments'
import { answersIn, ratingsOf, sheetOf, verdictOn, type RatingRow, type Sheet } from './check-answers'
import { hasPlace } from './hold-place'
import { nextStep, recentAssignments } from './next-step'
import { answersOf, correctable } from './recent-screens'
import { freeSeats, seatSurplus, takeSeat } from './seats'
import { stepSchema } from './step'
import { parseRaterInput, withVisit, type Visit } from './visit'

export const submitScreenInput = z
  .object({
    screenId: idField,
    key: requiredText(100).describe('Any random text. A request with the same key is stored once.'),
    answers: z
      .array(recordOf(answerSchema, 100))
      .max(2000)
      .optional()
      .describe('For each output in the order shown, an answer by criterion.'),
    skipReason: requiredText(500).optional().describe('Skips the screen.'),
    corrects: z.boolean().optional().describe('Replaces the answer that the screen already has.'),
    comment: storableText(2000).optional(),
    activeMs: z.number().min(0).optional(),
  })
  .refine(({ answers, skipReason }) => !answers !== !skipReason, 'Send either answers or a reason to skip.')

export type Submission = z.input<typeof submitScreenInput>
type Parsed = z.output<typeof submitScreenInput>

/** What a rater is told after a practice screen. */
const feedbackSchema = z.object({
  passed: z.boolean(),
  text: z.string(),
  output: z.int(),
  verdicts: z.record(z.string(), z.enum(verdicts)),
}) satisfies z.ZodType<Feedback>

export const receiptSchema = z.object({ next: stepSchema, feedback: feedbackSchema.optional() }).meta({ id: 'Receipt' })
export type Receipt = z.output<typeof receiptSchema>

/** Appends the submission and its ratings as a new revision, in one statement. */
async function append(tx: Tx, visit: Visit, sheet: Sheet, submission: Parsed, ratings: RatingRow[]): Promise<void> {
  const { assignment } = sheet
  const { id, purpose, state, servedAt } = assignment
  const { key, answers, skipReason, comment, activeMs } = submission
  const revision = assignment.revision + 1
  const elapsed = Math.min(2 ** 31 - 1, Math.max(0, visit.now.getTime() - servedAt.getTime()))
  const passed = answers && verdictOn(answers, sheet)?.passed
  const counts = answers && purpose !== 'practice' && state !== 'submitted' ? 1 : 0
  // Someone who has been away must first get their place back.
  if (hasPlace(visit)) visit.seenAt = visit.now
  await tx.$executeRaw`
    WITH submitted AS (
      INSERT INTO "Submission" ("assignmentId", revision, key, "activeMs", comment, "skipReason", at)
      VALUES (${id}, ${revision}, ${key}, ${activeMs === undefined ? null : Math.round(Math.min(activeMs, elapsed))},
              ${comment || null}, ${skipReason ?? null}, ${visit.now})
    ), rated AS (
      INSERT INTO "Rating" ("assignmentId", revision, "unitId", criterion, score, value)
      SELECT ${id}, ${revision}, * FROM json_to_recordset(${JSON.stringify(ratings)}::json)
        AS ("unitId" int, criterion text, score float8, value jsonb)
    ), settled AS (
      UPDATE "Assignment" SET state = ${answers ? 'submitted' : 'skipped'}::"AssignmentState", revision = ${revision},
        tainted = ${assignment.sourceSeen}, passed = ${passed ?? null}
      WHERE id = ${id}
    )
    UPDATE "Participation" SET submissions = submissions + 1, "screensDone" = "screensDone" + ${counts}, "seenAt" = ${visit.seenAt}
    WHERE id = ${visit.participationId}`
  visit.screensDone += counts
}

/** An answer fills a seat if it can. One that cannot is kept all the same, as surplus. */
async function settleSeat(
  tx: Tx,
  visit: Visit,
  { screenId, sourceSeen }: Assignment,
  answered: boolean,
): Promise<void> {
  const holder = { screenId, participationId: visit.participationId }
  const open = visit.status !== 'closed'
  if (answered && open && !sourceSeen && !visit.excluded) {
    await takeSeat(tx, holder, { now: visit.now })
    return
  }
  const freed = await freeSeats(tx, holder)
  if (open) await seatSurplus(tx, freed)
}

async function store(tx: Tx, visit: Visit, sheet: Sheet, submission: Parsed): Promise<void> {
  const { assignment } = sheet
  const { id, purpose, state, revision } = assignment
  const { key, answers, corrects } = submission
  const ratings = answers ? ratingsOf(answers, sheet) : []
  if (revision > 0) {
    const repeated = await tx.submission.findUnique({ where: { assignmentId_key: { assignmentId: id, key } } })
    // A second try at practice is an assignment of its own, and a skip from a stale tab must not undo an answer.
    if (repeated || purpose === 'practice' || !answers) return
  }
  if (state === 'submitted') {
    // Unless it says so, this is no change of mind, but a stale tab or an answer that waited in another browser.
    const sent = answersIn(ratings, assignment.unitIds, sheet)
    if (!corrects && isDeepStrictEqual(sent, await answersOf(tx, visit, assignment))) return
    if (!corrects || !(await correctable(tx, visit)).some((recent) => recent.id === id)) {
      throw new ParaPanelError('conflict', 'This screen already has an answer, which stands.')
    }
  }
  await append(tx, visit, sheet, submission, ratings)
  if (purpose === 'real' && state !== 'submitted') await settleSeat(tx, visit, assignment, Boolean(answers))
}

/** Stores an answer, a correction or a skip, whole or not at all, and hands out the next screen. Safe to repeat. */
export async function submitScreen(token: string, input: Submission): Promise<Receipt> {
  const submission = await parseRaterInput(token, submitScreenInput, input)
  return withVisit(token, async (tx, visit) => {
    const [latest, ...earlier] = await recentAssignments(tx, visit)
    const assignment = latest?.id === submission.screenId ? latest : await getAssignment(tx, visit, submission.screenId)
    const sheet = await sheetOf(tx, visit, assignment)
    await store(tx, visit, sheet, submission)
    const practised = assignment.purpose === 'practice' && (await getAssignment(tx, visit, assignment.id))
    const feedback =
      practised && practised.state === 'submitted' ? verdictOn(await answersOf(tx, visit, practised), sheet) : undefined
    // As a rule, this was the first answer to the latest screen, and nothing else has changed.
    const state: Assignment['state'] = submission.answers ? 'submitted' : 'skipped'
    const recent = assignment === latest && latest.revision === 0 ? [{ ...latest, state }, ...earlier] : undefined
    return { next: await nextStep(tx, visit, recent), feedback }
  })
}
