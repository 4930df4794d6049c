import type { ScreenType } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import type { Tx } from '../db/client'
import { POSITIONS } from '../studies/lay-out'
import { couldTake, notHeldBack, sourceSeen } from './eligibility'
import { startPosition, type Offer } from './find-screens'
import type { Visit } from './visit'

/** How many of their last screens a rater may open again. A repeat is of an older one, which they cannot look up. */
export const CORRECTABLE = 5

/** True at one seeded place in each run of `every` screens, so that raters cannot count to the next. */
export function isDue(kind: string, every: number | null, { design, pseudonym }: Visit, screen: number): boolean {
  if (every === null) return false
  return screen % every === Math.floor(seededRandom(kind, design.seed, pseudonym, Math.floor(screen / every))() * every)
}

/** A service lets a researcher act on two failed attention checks, so those come before checks of judgement. */
const ATTENTION_CHECKS = 2

async function findCheck(tx: Tx, visit: Visit, type: ScreenType): Promise<Offer | undefined> {
  const [check] = await tx.$queryRaw<Offer[]>`
    SELECT sc.id AS "screenId", sc.phase::text, sc.form, sc."unitIds", sc.expectation FROM "Screen" sc
    WHERE sc."studyId" = ${visit.studyId} AND sc.purpose = 'check' AND (sc.phase = 'withSource') = ${type.showsSource}
      AND sc.form IS NOT DISTINCT FROM ${type.form}::text AND ${couldTake(visit)} AND ${notHeldBack(visit)}
    ORDER BY sc.expectation->>'style' IS NOT NULL AND NOT EXISTS (
        SELECT FROM "Assignment" a, LATERAL (
          SELECT FROM "Screen" WHERE id = a."screenId" AND expectation->>'style' IS NOT NULL OFFSET 0) had
        WHERE a."participationId" = ${visit.participationId} AND a.purpose = 'check' OFFSET ${ATTENTION_CHECKS - 1}) DESC,
      (sc.position + ${startPosition(visit)}) % ${POSITIONS} LIMIT 1`
  return check
}

async function findRepeat(tx: Tx, visit: Visit, type: ScreenType): Promise<Offer | undefined> {
  const [repeat] = await tx.$queryRaw<Offer[]>`
    SELECT sc.id AS "screenId", sc.phase::text, sc.form, sc."unitIds"
    FROM (SELECT * FROM "Assignment" WHERE "participationId" = ${visit.participationId} AND state = 'submitted'
          ORDER BY sequence DESC OFFSET ${CORRECTABLE} LIMIT 100) a
    JOIN "Screen" sc ON sc.id = a."screenId"
    WHERE a.purpose = 'real' AND sc.phase = ${type.showsSource ? 'withSource' : 'alone'}::"Phase" AND NOT ${sourceSeen(visit)}
      AND sc.form IS NOT DISTINCT FROM ${type.form}::text
      AND NOT EXISTS (SELECT FROM "Assignment" again
                      WHERE again."screenId" = sc.id AND again."participationId" = a."participationId" AND again.purpose = 'repeat')
    ORDER BY (sc.position + ${startPosition(visit)}) % ${POSITIONS} LIMIT 1`
  return repeat
}

/** An attention check or a hidden repeat, if one is due and there is one that looks like the screens around it. */
export async function findControl(
  tx: Tx,
  visit: Visit,
  type: ScreenType,
): Promise<(Offer & { purpose: 'check' | 'repeat' }) | undefined> {
  const { checkEvery, repeatEvery, practice } = visit.design
  const screen = visit.screensServed - visit.retries - practice.length
  const check = isDue('check', checkEvery, visit, screen) && (await findCheck(tx, visit, type))
  if (check) return { ...check, purpose: 'check' }
  const repeat = isDue('repeat', repeatEvery, visit, screen) && (await findRepeat(tx, visit, type))
  return repeat ? { ...repeat, purpose: 'repeat' } : undefined
}
