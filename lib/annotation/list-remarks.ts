import { z } from 'zod'
import { pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { KNOWS_RATERS } from '../projects/identities'
import { openStudy, studyInput } from '../studies/open-study'

export const remarkSchema = z
  .object({
    rater: z.string(),
    comment: z.string().nullable(),
    skipReason: z.string().nullable(),
    at: z.date(),
    purpose: z.string(),
    item: z.string().describe("The first text of the screen, and its source's id."),
    output: z.string(),
  })
  .meta({ id: 'Remark' })
export type Remark = z.output<typeof remarkSchema>

export const listRemarksInput = studyInput.extend(pageFields)

/** Raters' comments and reasons for skipping, newest first. */
export async function listRemarks(actor: Actor, input: z.input<typeof listRemarksInput>): Promise<Page<Remark>> {
  const { offset, limit, ...key } = parseInput(listRemarksInput, input)
  const study = await openStudy(actor, key, KNOWS_RATERS)
  const where = {
    assignment: { participation: { studyId: study.id } },
    OR: [{ comment: { not: null } }, { skipReason: { not: null } }],
  }
  const rows = await db().submission.findMany({
    where,
    include: { assignment: { include: { participation: { include: { rater: true } } } } },
    orderBy: { at: 'desc' },
    skip: offset,
    take: limit,
  })
  const units = await db().unit.findMany({ where: { id: { in: rows.map(({ assignment }) => assignment.unitIds[0]) } } })
  const items = rows.map(({ comment, skipReason, at, assignment: { purpose, unitIds, participation } }) => {
    const { item = '', output = '' } = units.find(({ id }) => id === unitIds[0]) ?? {}
    return { rater: participation.rater.pseudonym, comment, skipReason, at, purpose, item, output }
  })
  return { items, total: await db().submission.count({ where }), offset, limit }
}
