import { withConnection } from '@/lib/db/connect'

/**
 * Stores simulated answers for every seat of a study's first `screens` screens, spread evenly over its raters. It writes
 * the rows that submitting would, which for a million ratings would take half an hour.
 */
export function fillStudy(databaseUrl: string, screens: number): Promise<void> {
  return withConnection(databaseUrl, async (client) => {
    await client.query(
      `WITH rater AS (
        SELECT id, "raterId", row_number() OVER () - 1 AS place FROM "Participation"
      ), seat AS (
        SELECT i.id AS "screenId", number, i."studyId", i.phase, i.position, i."unitIds", i."shownKeys", row_number() OVER (ORDER BY i.id, number) - 1 AS n
        FROM (SELECT * FROM "Screen" WHERE purpose = 'real' ORDER BY id LIMIT $1) i, generate_series(1, i.seats) number
      ), answer AS MATERIALIZED (
        SELECT gen_random_uuid()::text AS id, seat.*, rater.id AS "participationId", "raterId", n / (SELECT count(*) FROM rater) AS sequence
        FROM seat JOIN rater ON place = n % (SELECT count(*) FROM rater)
      ), assigned AS (
        INSERT INTO "Assignment" (id, "screenId", "participationId", purpose, sequence, "unitIds", state, revision, "servedAt")
        SELECT id, "screenId", "participationId", 'real', sequence, "unitIds", 'submitted', 1, now() FROM answer
      ), submitted AS (
        INSERT INTO "Submission" ("assignmentId", revision, key, "activeMs", at) SELECT id, 1, id, 3000, now() FROM answer
      ), rated AS (
        INSERT INTO "Rating" ("assignmentId", revision, "unitId", criterion, score)
        SELECT id, 1, "unitIds"[1], criterion, 1 + floor(5 * random()) FROM answer, unnest('{ld,cs,oq}'::text[]) criterion
      ), exposed AS (
        INSERT INTO "Exposure" ("raterId", "textKey", "assignmentId") SELECT "raterId", unnest("shownKeys"), id FROM answer
      ), seated AS (
        INSERT INTO "Seat" ("screenId", number, "studyId", phase, position, "participationId", filled)
        SELECT "screenId", number, "studyId", phase, position, "participationId", true FROM answer
        ON CONFLICT ("screenId", number) DO UPDATE SET filled = true, "participationId" = excluded."participationId"
      )
      UPDATE "Participation" p SET "startedAt" = now(), qualified = true, "screensServed" = done, "screensDone" = done, submissions = done
      FROM (SELECT "participationId", count(*) AS done FROM answer GROUP BY 1) counted WHERE p.id = "participationId"`,
      [screens],
    )
    // Over the days that these ratings would take, the database would have done this by itself.
    await client.query('VACUUM ANALYZE')
    await client.query('CHECKPOINT')
  })
}
