import { z } from 'zod'
import { idField, pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { countSeats } from './count-seats'
import { studyViewSchema } from './get-study'

export const studySummarySchema = studyViewSchema
  .pick({ id: true, name: true, status: true, createdAt: true })
  .extend({
    dataset: z.string().nullable(),
    raters: z.int(),
    seats: z.int(),
    filledSeats: z.int(),
  })
  .meta({ id: 'StudySummary' })
export type StudySummary = z.output<typeof studySummarySchema>

export const listStudiesInput = z.object({ projectId: idField, ...pageFields })

export async function listStudies(actor: Actor, input: z.input<typeof listStudiesInput>): Promise<Page<StudySummary>> {
  const { projectId, offset, limit } = parseInput(listStudiesInput, input)
  await requireRole(actor, projectId, 'viewer')
  const items = await db().$queryRaw<StudySummary[]>`
    SELECT s.id, s.name, s.status::text, s."createdAt", d.name AS dataset, 0 AS seats, 0 AS "filledSeats",
      (SELECT count(*)::int FROM "Participation" WHERE "studyId" = s.id) AS raters
    FROM (SELECT * FROM "Study" WHERE "projectId" = ${projectId} ORDER BY "createdAt" DESC OFFSET ${offset} LIMIT ${limit}) s
    LEFT JOIN "Dataset" d ON d.id = s."datasetId"
    ORDER BY s."createdAt" DESC`
  for (const item of items) if (item.status !== 'draft') Object.assign(item, await countSeats(item.id))
  return { items, total: await db().study.count({ where: { projectId } }), offset, limit }
}
