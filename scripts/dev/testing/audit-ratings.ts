import { isDeepStrictEqual } from 'node:util'
import { withConnection } from '@/lib/db/connect'
import type { Answer } from './simulated-rater'

export interface Audit {
  stored: number
  /** Acknowledged, but absent, incomplete or with other scores. */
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
        (SELECT json_object_agg(criterion, score) FROM "Rating" r WHERE r."assignmentId" = a.id AND r.revision = s.revision) AS scores
      FROM "Submission" s JOIN "Assignment" a ON a.id = s."assignmentId"`)
    const scoresOf = new Map(rows.map(({ screenId, key, scores }) => [`${screenId} ${key}`, scores]))
    const kept = acknowledged.filter(({ screenId, key, scores }) =>
      isDeepStrictEqual(scoresOf.get(`${screenId} ${key}`), scores),
    )
    const answers = new Map<number, number>()
    for (const { shown } of rows) answers.set(shown, (answers.get(shown) ?? 0) + 1)
    return {
      stored: rows.length,
      lost: acknowledged.length - kept.length,
      doubled: rows.length - kept.length,
      overfull: [...answers.values()].filter((count) => count > 3).length,
    }
  })
}
