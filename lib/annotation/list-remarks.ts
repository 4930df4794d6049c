import { z } from 'zod'
import { pageFields, type Page } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { answerSchema } from '@/core/questions/question'
import { db, Prisma } from '../db/client'
import type { Actor } from '../projects/actor'
import { KNOWS_RATERS } from '../projects/identities'
import { openStudy, studyInput } from '../studies/open-study'
import { answersIn, type RatingRow } from './check-answers'

export const remarkSchema = z
  .object({
    rater: z.string(),
    comment: z.string().nullable(),
    skipReason: z.string().nullable(),
    at: z.date(),
    purpose: z.string(),
    item: z.string().describe("The first text of the screen, and its source's id."),
    output: z.string(),
    source: z.string(),
    sourceShown: z.boolean().describe('False if the rater had the outputs without their source.'),
    outputs: z
      .array(
        z.object({
          text: z.string(),
          systems: z.array(z.string()),
          answers: z.record(z.string(), answerSchema).describe('What the rater answered about it, by criterion.'),
        }),
      )
      .describe('All texts of the screen, in the order in which this rater saw them: Version A, Version B and so on.'),
  })
  .meta({ id: 'Remark' })
export type Remark = z.output<typeof remarkSchema>

type StoredRemark = Omit<Remark, 'item' | 'source' | 'output' | 'outputs'> & {
  unitIds: number[]
  ratings: RatingRow[] | null
}

export const listRemarksInput = studyInput.extend(pageFields)

/** Raters' comments and reasons for skipping, newest first. A correction replaces what came with the earlier answer. */
export async function listRemarks(actor: Actor, input: z.input<typeof listRemarksInput>): Promise<Page<Remark>> {
  const { offset, limit, ...key } = parseInput(listRemarksInput, input)
  const study = await openStudy(actor, key, KNOWS_RATERS)
  const inForce = Prisma.sql`
    "Participation" p JOIN "Rater" r ON r.id = p."raterId" JOIN "Assignment" a ON a."participationId" = p.id
    JOIN "Submission" s ON s."assignmentId" = a.id AND s.revision = a.revision
    WHERE p."studyId" = ${study.id} AND (s.comment IS NOT NULL OR s."skipReason" IS NOT NULL)`
  const rows = await db().$queryRaw<StoredRemark[]>`
    SELECT r.pseudonym AS rater, s.comment, s."skipReason", s.at, a.purpose::text, a."unitIds",
      (SELECT phase = 'withSource' FROM "Screen" WHERE id = a."screenId") AS "sourceShown",
      (SELECT json_agg(given) FROM "Rating" given WHERE "assignmentId" = a.id AND revision = a.revision) AS ratings
    FROM ${inForce} ORDER BY s.at DESC, a.id OFFSET ${offset} LIMIT ${limit}`
  const [{ total }] = await db().$queryRaw<{ total: number }[]>`SELECT count(*)::int AS total FROM ${inForce}`
  const units = await db().unit.findMany({ where: { id: { in: rows.flatMap(({ unitIds }) => unitIds) } } })
  const byId = new Map(units.map((unit) => [unit.id, unit]))
  const items = rows.map(({ unitIds, ratings, ...remark }) => {
    const shown = unitIds.map((id) => byId.get(id)!)
    const answers = answersIn(ratings ?? [], unitIds, study.design)
    const outputs = shown.map(({ output, systems }, at) => ({ text: output, systems, answers: answers[at] }))
    const [{ item, source, output }] = shown
    return { ...remark, item, source, output, outputs }
  })
  return { items, total, offset, limit }
}
