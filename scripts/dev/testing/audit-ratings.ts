import { isDeepStrictEqual } from 'node:util'
import { withConnection } from '@/lib/db/connect'
import type { Answer } from './simulated-rater'

export interface Audit {
  stored: number
  /** Acknowledged, but absent, incomplete or with other answers. */
  lost: number
  /** Stored beyond one for each acknowledgement. */
  doubled: number
  /** Screens with more than three answers. */
  overfull: number
}

/** Compares what simulated raters were told with what the database holds. */
export function auditRatings(databaseUrl: string, acknowledged: Answer[]): Promise<Audit> {
  return withConnection(databaseUrl, async (client) => {
    const { rows } = await client.query<Answer & { shown: number }>(`
      SELECT a.id AS "screenId", a."screenId" AS shown, s.key,
        (SELECT json_agg((
           SELECT json_object_agg(criterion, coalesce(value, to_jsonb(score))) FROM "Rating" r
           WHERE r."assignmentId" = a.id AND r.revision = s.revision AND r."unitId" = unit) ORDER BY place)
         FROM unnest(a."unitIds") WITH ORDINALITY AS shown(unit, place)) AS answers
      FROM "Submission" s JOIN "Assignment" a ON a.id = s."assignmentId"`)
    const answersOf = new Map(rows.map(({ screenId, key, answers }) => [`${screenId} ${key}`, answers]))
    const kept = acknowledged.filter(({ screenId, key, answers }) =>
      isDeepStrictEqual(answersOf.get(`${screenId} ${key}`), answers),
    )
    const perScreen = new Map<number, number>()
    for (const { shown } of rows) perScreen.set(shown, (perScreen.get(shown) ?? 0) + 1)
    return {
      stored: rows.length,
      lost: acknowledged.length - kept.length,
      doubled: rows.length - kept.length,
      overfull: [...perScreen.values()].filter((count) => count > 3).length,
    }
  })
}
