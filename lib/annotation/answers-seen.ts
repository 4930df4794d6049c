import { Prisma } from '../db/client'

/** Followed by a screen's id, this is the exposure of an adjudicator who has seen what raters answered to it. */
export const ANSWERS_SEEN = 'answers '

/** The person has had this screen as a dispute, so no later answer of theirs to it would be their own. */
export const answersSeen = (raterId: string | Prisma.Sql, screen: Prisma.Sql): Prisma.Sql => Prisma.sql`
  EXISTS (SELECT FROM "Exposure" e
          WHERE e."raterId" = ${raterId} AND e."textKey" = ${ANSWERS_SEEN}::text || ${screen}.id OFFSET 0)`
