import { randomUUID } from 'node:crypto'
import { shuffle } from 'simple-statistics'
import { ParaPanelError } from '@/core/error'
import type { ScreenType } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import { Prisma, type Tx } from '../db/client'
import type { Assignment as AssignmentRow } from '../db/generated/client'
import { withOwnQuestion } from '../studies/attention-checks'
import { orderForSeat } from '../studies/choose-comparisons'
import type { Expectation } from '../studies/design'
import type { Phase } from '../studies/lay-out'
import type { ShownScreen } from '../studies/screen'
import { showScreen, type ShownUnit } from '../studies/show-screen'
import { sourceSeen } from './eligibility'
import type { Offer } from './find-screens'
import type { Visit } from './visit'

export interface Assignment extends Pick<
  AssignmentRow,
  'id' | 'screenId' | 'purpose' | 'sequence' | 'unitIds' | 'state' | 'revision' | 'servedAt' | 'attempt'
> {
  phase: Phase
  form: ScreenType['form']
  sourceKey: string
  /** The unit that an expectation is about. */
  firstUnitId: number
  expectation: Expectation | null
  sourceSeen: boolean
}

/** The rater's assignments `a` that meet a condition, newest first. */
export const findAssignments = (
  tx: Tx,
  visit: Visit,
  where: Prisma.Sql,
  most: number,
): Promise<Assignment[]> => tx.$queryRaw`
  SELECT a.id, a."screenId", a.purpose::text, a.sequence, a."unitIds", a.state::text, a.revision, a."servedAt", a.attempt,
    sc.phase::text, sc.form, sc."sourceKey", sc."unitIds"[1] AS "firstUnitId", sc.expectation, ${sourceSeen(visit)} AS "sourceSeen"
  FROM (SELECT * FROM "Assignment" a WHERE a."participationId" = ${visit.participationId} AND ${where}
        ORDER BY a.sequence DESC LIMIT ${most}) a
  JOIN "Screen" sc ON sc.id = a."screenId" ORDER BY a.sequence DESC`

export async function getAssignment(tx: Tx, visit: Visit, id: string): Promise<Assignment> {
  const [assignment] = await findAssignments(tx, visit, Prisma.sql`a.id = ${id}`, 1)
  if (!assignment) throw new ParaPanelError('not-found', 'There is no such screen.')
  return assignment
}

type Shown = Pick<
  Assignment,
  'id' | 'purpose' | 'sequence' | 'unitIds' | 'phase' | 'form' | 'attempt' | 'firstUnitId'
> &
  Pick<Offer, 'expectation'> & {
    /** Its texts, if they have been read already. */
    units?: ShownUnit[]
  }

const unitsIn = (ids: Prisma.Sql): Prisma.Sql => Prisma.sql`(
  SELECT json_agg(json_build_object('source', source, 'output', output, 'references', "references", 'columns', columns)
    ORDER BY array_position(${ids}, u.id))
  FROM "Unit" u WHERE u.id = ANY(${ids}))`

async function readUnits(tx: Tx, ids: number[]): Promise<ShownUnit[]> {
  const [{ units }] = await tx.$queryRaw<
    { units: ShownUnit[] }[]
  >`SELECT ${unitsIn(Prisma.sql`${ids}::int[]`)} AS units`
  return units
}

async function seatAt(tx: Tx, { participationId }: Visit, screenId: number): Promise<number | undefined> {
  const seats = await tx.$queryRaw<{ number: number }[]>`
    SELECT number FROM "Seat" WHERE "participationId" = ${participationId} AND "screenId" = ${screenId}`
  return seats[0]?.number
}

/** Records that the rater gets this screen, and with it that they have seen its texts. */
export async function assign(
  tx: Tx,
  visit: Visit,
  offer: Offer & Pick<Assignment, 'purpose'> & { attempt?: number },
): Promise<Shown> {
  const { screenId, purpose, phase, form, expectation, attempt = 1 } = offer
  const sequence = visit.screensServed
  const seat = form && purpose === 'real' ? await seatAt(tx, visit, screenId) : undefined
  // A second try shows the outputs in the order of the first, which its feedback spoke of.
  const order = seat
    ? orderForSeat(offer.unitIds, seat)
    : shuffle(offer.unitIds, seededRandom('outputs', visit.design.seed, visit.pseudonym, sequence - visit.retries))
  // A screen that lapsed keeps its id and its order, because an answer to it may still be on its way.
  const [assigned] = await tx.$queryRaw<Pick<Shown, 'id' | 'unitIds' | 'units'>[]>`
    WITH assigned AS (
      INSERT INTO "Assignment" (id, "screenId", "participationId", purpose, attempt, sequence, "unitIds", "servedAt")
      VALUES (${randomUUID()}, ${screenId}, ${visit.participationId}, ${purpose}::"Purpose", ${attempt}, ${sequence}, ${order}::int[], ${visit.now})
      ON CONFLICT ("screenId", "participationId", purpose, attempt) DO UPDATE SET state = 'open', sequence = EXCLUDED.sequence
      RETURNING id, "unitIds"
    ), exposed AS (
      INSERT INTO "Exposure" ("raterId", "textKey", "assignmentId")
      SELECT ${visit.raterId}, unnest(sc."shownKeys"), assigned.id FROM "Screen" sc, assigned WHERE sc.id = ${screenId}
      ON CONFLICT DO NOTHING
    ), counted AS (
      UPDATE "Participation" SET "screensServed" = "screensServed" + 1 WHERE id = ${visit.participationId}
    )
    SELECT *, ${unitsIn(Prisma.sql`assigned."unitIds"`)} AS units FROM assigned`
  return { ...assigned, purpose, sequence, phase, form, attempt, expectation, firstUnitId: offer.unitIds[0] }
}

/** The only place where a study's texts go to a rater. */
export async function screenOf(
  tx: Tx,
  visit: Visit,
  { id, purpose, sequence, unitIds, phase, form, attempt, expectation, firstUnitId, units }: Shown,
): Promise<ShownScreen> {
  const shown = showScreen(
    visit.design,
    { showsSource: phase === 'withSource', form },
    units ?? (await readUnits(tx, unitIds)),
  )
  const practice = { number: sequence - visit.retries + 1, of: visit.design.practice.length }
  return {
    id,
    ...(expectation ? withOwnQuestion(visit.design, shown, expectation, unitIds.indexOf(firstUnitId)) : shown),
    ...(purpose === 'practice' && { practice: attempt > 1 ? { ...practice, again: true } : practice }),
  }
}
