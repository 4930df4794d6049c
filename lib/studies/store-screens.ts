import type { Tx } from '../db/client'
import type { Operation } from '../operations/operation'
import { writeInSteps } from '../operations/steps'
import type { PlannedScreen, PlannedUnit } from './lay-out'

/** Inserts units in their order, and notes their ids. */
async function storeUnits(tx: Tx, studyId: string, units: PlannedUnit[], ids: Map<PlannedUnit, number>): Promise<void> {
  const [{ stored }] = await tx.$queryRaw<{ stored: number[] }[]>`
    WITH added AS (
      INSERT INTO "Unit" ("studyId", item, source, output, systems, "pairId")
      SELECT ${studyId}, * FROM json_to_recordset(${JSON.stringify(units)}::json)
        AS (item text, source text, output text, systems text[], "pairId" int)
      RETURNING id
    )
    SELECT ARRAY(SELECT id FROM added ORDER BY id) AS stored`
  units.forEach((unit, index) => ids.set(unit, stored[index]))
}

/** Writes a study's units, its screens, and `seats` seats at each real screen. */
export async function storeScreens(
  { step, expect, advance }: Operation,
  studyId: string,
  { screens, units, seats }: { screens: PlannedScreen[]; units: PlannedUnit[]; seats: number },
): Promise<void> {
  expect(units.length + screens.length * (1 + seats))
  const ids = new Map<PlannedUnit, number>()
  await writeInSteps(step, units, async (tx, part) => {
    await storeUnits(tx, studyId, part, ids)
    advance(part.length)
  })
  await writeInSteps(step, screens, async (tx, part) => {
    const rows = part.map(({ units, ...screen }) => ({ ...screen, unitIds: units.map((unit) => ids.get(unit)) }))
    await tx.$executeRaw`
      WITH added AS (
        INSERT INTO "Screen" ("studyId", purpose, position, phase, "sourceKey", "shownKeys", "unitIds", expectation)
        SELECT ${studyId}, * FROM json_to_recordset(${JSON.stringify(rows)}::json) AS (
          purpose "Purpose", position int, phase "Phase", "sourceKey" text, "shownKeys" text[], "unitIds" int[], expectation jsonb)
        RETURNING id, purpose, phase, position
      )
      INSERT INTO "Seat" ("screenId", number, "studyId", phase, position)
      SELECT id, number, ${studyId}, phase, position
      FROM added, LATERAL (SELECT generate_series(1, ${seats}::int) AS number WHERE purpose = 'real') numbers`
    advance(part.length * (1 + seats))
  })
}
