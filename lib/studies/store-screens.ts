import type { Tx } from '../db/client'
import type { Operation } from '../operations/operation'
import { writeInSteps } from '../operations/steps'
import type { Design } from './design'
import { fingerprintOf } from './fingerprint'
import type { PlannedScreen } from './lay-out'
import type { DrawnSource } from './load-sample'
import { unshownUnits, type PlannedUnit } from './planned-units'

/** A statement's texts are copied several times on their way to the database, and large copies linger in memory. */
const UNITS_AT_ONCE = 500

/** Inserts units in their order, and returns their ids. */
async function storeUnits(tx: Tx, studyId: string, rows: object[]): Promise<number[]> {
  const [{ stored }] = await tx.$queryRaw<{ stored: string }[]>`
    WITH added AS (
      INSERT INTO "Unit" ("studyId", item, source, output, systems, "pairId", "references", columns, chance, stratum, round)
      SELECT ${studyId}, item, source, output, systems, "pairId", coalesce("references", '{}'), columns, chance, stratum, coalesce(round, 1)
      FROM json_to_recordset(${JSON.stringify(rows)}::json)
        AS (item text, source text, output text, systems text[], "pairId" int, "references" text[], columns jsonb, chance float8, stratum int, round int)
      RETURNING id
    )
    SELECT json_agg(id ORDER BY id)::text AS stored FROM added`
  return JSON.parse(stored) as number[]
}

interface Planned {
  design: Design
  sources: DrawnSource[]
  screens: PlannedScreen[]
}

/**
 * Writes a study's units and screens, and opens the real screens of the first round by giving each its first seat.
 * Returns the fingerprint of `start` and the units, which is worked out while the database writes.
 */
export async function storeScreens(
  operation: Operation,
  studyId: string,
  planned: Planned,
  start: string,
): Promise<string> {
  const { design, screens } = planned
  const units = [...new Set(screens.flatMap((screen) => screen.units)), ...unshownUnits(design, planned)]
  const [fingerprint] = await Promise.all([
    fingerprintOf(start, design, units),
    storeRows(operation, studyId, planned, units),
  ])
  return fingerprint
}

async function storeRows(
  { step, expect, advance }: Operation,
  studyId: string,
  { screens, sources }: Planned,
  units: PlannedUnit[],
): Promise<void> {
  expect(units.length + 2 * screens.length)
  const sourceOf = new Map(sources.map((source) => [source.item, source]))
  const ids = new Map<PlannedUnit, number>()
  await writeInSteps(step, units, async (tx, part) => {
    const rows = part.map(({ item, source, output, systems, pairId, references, columns }) => {
      const { chance, stratum, round } = sourceOf.get(item) ?? {}
      return {
        item,
        source,
        output,
        systems,
        pairId,
        references,
        columns,
        chance,
        stratum,
        round: round === 1 ? undefined : round,
      }
    })
    for (let from = 0; from < rows.length; from += UNITS_AT_ONCE) {
      const stored = await storeUnits(tx, studyId, rows.slice(from, from + UNITS_AT_ONCE))
      stored.forEach((id, at) => ids.set(part[from + at], id))
    }
    advance(part.length)
  })
  await writeInSteps(step, screens, async (tx, part) => {
    const rows = part.map(({ purpose, position, phase, form, sourceKey, shownKeys, units, expectation }) => {
      const { raters = 0, round = 1 } = (purpose === 'real' && sourceOf.get(units[0].item)) || {}
      // Postgres reads its own form of a list much faster than JSON's. Neither keys nor ids need quotes in it.
      return {
        purpose,
        position,
        phase,
        form,
        sourceKey,
        expectation,
        shownKeys: `{${shownKeys}}`,
        unitIds: `{${units.map((unit) => ids.get(unit))}}`,
        seats: raters,
        round,
      }
    })
    await tx.$executeRaw`
      WITH added AS (
        INSERT INTO "Screen" ("studyId", purpose, position, phase, form, "sourceKey", "shownKeys", "unitIds", expectation, seats, round)
        SELECT ${studyId}, * FROM json_to_recordset(${JSON.stringify(rows)}::json) AS (
          purpose "Purpose", position int, phase "Phase", form text, "sourceKey" text, "shownKeys" text[], "unitIds" int[],
          expectation jsonb, seats int, round int)
        RETURNING id, phase, position, seats, round
      )
      INSERT INTO "Seat" ("screenId", number, "studyId", phase, position)
      SELECT id, 1, ${studyId}, phase, position FROM added WHERE seats > 0 AND round = 1`
    advance(2 * part.length)
  })
}
