import { seededRandom } from '@/core/random'
import type { Tx } from '../db/client'
import { Phase, POSITIONS } from '../studies/lay-out'
import { couldTake, notHeldBack, sourceSeen } from './eligibility'
import { startPosition, type Offer } from './find-items'
import type { Visit } from './visit'

/** How many of their last screens a rater may open again. A repeat is of an older one, which they cannot look up. */
export const CORRECTABLE = 5

/** True at one seeded place in each run of `every` screens, so that raters cannot count to the next. */
export function isDue(kind: string, every: number | null, { design, pseudonym }: Visit, screen: number): boolean {
  if (every === null) return false
  return screen % every === Math.floor(seededRandom(kind, design.seed, pseudonym, Math.floor(screen / every))() * every)
}

async function findCheck(tx: Tx, visit: Visit, showsSource: boolean): Promise<Offer | undefined> {
  const [check] = await tx.$queryRaw<Offer[]>`
    SELECT i.id AS "itemId", i.phase, i."unitIds" FROM "Item" i
    WHERE i."studyId" = ${visit.studyId} AND i.purpose = 'check' AND (i.phase = ${Phase.withSource}) = ${showsSource}
      AND ${couldTake(visit)} AND ${notHeldBack(visit)}
    ORDER BY (i.position + ${startPosition(visit)}) % ${POSITIONS} LIMIT 1`
  return check
}

async function findRepeat(tx: Tx, visit: Visit, showsSource: boolean): Promise<Offer | undefined> {
  const [repeat] = await tx.$queryRaw<Offer[]>`
    SELECT i.id AS "itemId", i.phase, i."unitIds"
    FROM (SELECT * FROM "Assignment" WHERE "participationId" = ${visit.participationId} AND state = 'submitted'
          ORDER BY sequence DESC OFFSET ${CORRECTABLE} LIMIT 100) a
    JOIN "Item" i ON i.id = a."itemId"
    WHERE a.purpose = 'real' AND i.phase = ${showsSource ? Phase.withSource : Phase.alone} AND NOT ${sourceSeen(visit)}
      AND NOT EXISTS (SELECT FROM "Assignment" again
                      WHERE again."itemId" = i.id AND again."participationId" = a."participationId" AND again.purpose = 'repeat')
    ORDER BY (i.position + ${startPosition(visit)}) % ${POSITIONS} LIMIT 1`
  return repeat
}

/** An attention check or a hidden repeat, if one is due and there is one that looks like the screens around it. */
export async function findControl(
  tx: Tx,
  visit: Visit,
  showsSource: boolean,
): Promise<(Offer & { purpose: 'check' | 'repeat' }) | undefined> {
  const { checkEvery, repeatEvery, practice } = visit.design
  const screen = visit.screensServed - practice.length
  const check = isDue('check', checkEvery, visit, screen) && (await findCheck(tx, visit, showsSource))
  if (check) return { ...check, purpose: 'check' }
  const repeat = isDue('repeat', repeatEvery, visit, screen) && (await findRepeat(tx, visit, showsSource))
  return repeat ? { ...repeat, purpose: 'repeat' } : undefined
}
