import { createHash } from 'node:crypto'
import { chunk } from 'simple-statistics'
import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { transaction, type Tx } from '../db/client'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { canonicalDesign, type Design } from './design'
import { layOut, type PlannedScreen, type PlannedUnit } from './lay-out'
import { loadSample } from './load-sample'
import { datasetOf, launched, openStudy, studyInput, studyOf } from './open-study'

const ROWS_PER_INSERT = 1000

function fingerprintOf(design: Design, units: PlannedUnit[]): string {
  const hash = createHash('sha256').update(canonicalDesign(design))
  for (const { item, source, output, systems } of units) hash.update(JSON.stringify([item, source, output, systems]))
  return hash.digest('hex')
}

async function storeScreens(tx: Tx, studyId: string, screens: PlannedScreen[], units: PlannedUnit[]): Promise<void> {
  const ids = new Map<PlannedUnit, number>()
  for (const part of chunk(units, ROWS_PER_INSERT)) {
    const rows = await tx.$queryRaw<{ id: number }[]>`
      SELECT nextval(pg_get_serial_sequence('"Unit"', 'id'))::int AS id FROM generate_series(1, ${part.length}::int)`
    part.forEach((unit, index) => ids.set(unit, rows[index].id))
    await tx.unit.createMany({ data: part.map((unit) => ({ id: ids.get(unit), studyId, ...unit })) })
  }
  for (const part of chunk(screens, ROWS_PER_INSERT)) {
    const data = part.map(({ units, ...screen }) => ({
      ...screen,
      studyId,
      unitIds: units.map((unit) => ids.get(unit) as number),
    }))
    await tx.screen.createMany({ data })
  }
}

/** Draws the sample and turns the draft into rows that never change. */
export async function launchStudy(actor: Actor, input: z.input<typeof studyInput>): Promise<{ fingerprint: string }> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'researcher')
  const { id, projectId, design } = study
  if (study.status !== 'draft') throw launched()
  const sample = await loadSample(datasetOf(study), design)
  if (sample.sources.length === 0) {
    throw new ParaPanelError('invalid', 'The sample is empty: no output of the chosen systems passes the filters.')
  }
  const screens = layOut(design, sample)
  const units = [...new Set(screens.flatMap((screen) => screen.units))]
  const fingerprint = fingerprintOf(design, units)

  await transaction(async (tx) => {
    const [row] = await tx.study.updateManyAndReturn({
      where: { id, status: 'draft', datasetId: study.datasetId },
      data: { status: 'running', fingerprint, launchedAt: new Date() },
    })
    if (!row || canonicalDesign(studyOf(row).design) !== canonicalDesign(design))
      throw new ParaPanelError('conflict', 'Someone changed or launched this study just now. Look at it again.')
    await storeScreens(tx, id, screens, units)
    await tx.$executeRaw`
      INSERT INTO "Seat" ("screenId", number, "studyId", phase, position)
      SELECT id, number, "studyId", phase, position FROM "Screen", generate_series(1, ${design.ratersPerItem}::int) number
      WHERE "studyId" = ${id} AND purpose = 'real'`
    await recordAudit(tx, actor, {
      projectId,
      action: 'study.launched',
      detail: `${study.name}, ${sample.sources.length} sources`,
    })
  })
  return { fingerprint }
}
