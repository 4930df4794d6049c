import { db } from '../db/client'
import { inShortTransactions } from '../operations/steps'
import { PHASES } from './lay-out'

/**
 * Gives each screen of a round its first seat, which opens it. Texts that are rated alone come first, so
 * that no source is shown before the texts that it would give away are waiting. It is safe to repeat.
 *
 * Outputs of the `dropped` systems leave their screens. A pair that loses one is not shown at all, and a ranking or a
 * choice of best and worst stays whole, since it was laid out for its number of outputs.
 */
export async function openRound(studyId: string, round: number, dropped: string[]): Promise<void> {
  for (const phase of PHASES) {
    let after = -1
    await inShortTransactions(async (tx, size) => {
      const [{ last }] = await tx.$queryRaw<{ last: number | null }[]>`
        WITH page AS (
          SELECT * FROM "Screen" WHERE "studyId" = ${studyId} AND purpose = 'real' AND position > ${after}
          ORDER BY position LIMIT ${size}
        ), due AS (
          SELECT *, cardinality(kept) >= CASE WHEN form IS NULL THEN 1 ELSE 2 END AS wanted FROM (SELECT id, position, form, "unitIds", ARRAY(
            SELECT unit FROM unnest("unitIds") WITH ORDINALITY AS shown(unit, place)
            WHERE NOT (SELECT systems <@ ${dropped}::text[] FROM "Unit" WHERE id = unit) ORDER BY place) AS kept
          FROM page WHERE round = ${round} AND phase = ${phase}::"Phase" OFFSET 0) screens
        ), trimmed AS (
          UPDATE "Screen" sc SET "unitIds" = CASE WHEN wanted THEN kept ELSE sc."unitIds" END, seats = sc.seats * wanted::int
          FROM due WHERE sc.id = due.id AND kept <> due."unitIds" AND (due.form IS NULL OR NOT wanted)
        ), seated AS (
          INSERT INTO "Seat" ("screenId", number, "studyId", phase, position)
          SELECT id, 1, ${studyId}, ${phase}::"Phase", position FROM due
          WHERE wanted
          ON CONFLICT DO NOTHING
        )
        SELECT max(position) AS last FROM page`
      after = last ?? after
      return last !== null
    })
  }
  await db().study.updateMany({ where: { id: studyId, openRound: round - 1 }, data: { openRound: round } })
}
