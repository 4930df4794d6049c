import { LRUCache } from 'lru-cache'
import { mean } from 'simple-statistics'
import { z } from 'zod'
import type { StoredAnswer } from '@/core/questions/kind'
import { kindOf } from '@/core/questions/question'
import { db } from '../db/client'
import { panelOfRows } from '../stats/panel-of-rows'
import { raterAgreement } from '../stats/rater-agreement'
import type { Study } from '../studies/open-study'
import { countedRatings } from './counted-ratings'

export const conductSchema = z.object({
  skipped: z.int(),
  medianSeconds: z.number().nullable(),
  checks: z.int(),
  failedChecks: z.int(),
  ratings: z.int(),
  sameAnswer: z
    .number()
    .nullable()
    .describe('The share of their ratings that are their most used point on that criterion: 1 is a straight line.'),
  repeats: z.int(),
  selfDistance: z
    .number()
    .nullable()
    .describe('The mean distance between a rating and its hidden repeat, as a share of the scale.'),
})
export type Conduct = z.output<typeof conductSchema>

/** How one rater went about the work. Small queries, so that a large study never holds up those who are rating. */
async function readConduct(participationId: string, { design }: Study): Promise<Conduct> {
  type Row = Omit<Conduct, 'selfDistance'> & { twice: { criterion: string; answers: StoredAnswer[] }[] }
  const [{ twice, ...conduct }] = await db().$queryRaw<Row[]>`
    WITH own AS (SELECT * FROM "Assignment" WHERE "participationId" = ${participationId} AND purpose <> 'practice'),
    rated AS (SELECT a.purpose, r.* FROM own a, LATERAL (
      SELECT "unitId", criterion, score FROM "Rating" WHERE "assignmentId" = a.id AND revision = a.revision OFFSET 0) r),
    points AS (SELECT criterion, count(*) AS uses FROM rated WHERE purpose = 'real' GROUP BY criterion, score),
    repeated AS (SELECT criterion, json_agg(json_build_object('score', score)) AS answers
                 FROM rated GROUP BY "unitId", criterion HAVING count(*) = 2)
    SELECT count(*) FILTER (WHERE state = 'skipped')::int AS skipped,
      percentile_cont(0.5) WITHIN GROUP (ORDER BY (SELECT "activeMs" FROM "Submission" WHERE "assignmentId" = own.id AND revision = 1))
        FILTER (WHERE state = 'submitted') / 1000 AS "medianSeconds",
      count(passed)::int AS checks, count(*) FILTER (WHERE NOT passed)::int AS "failedChecks",
      count(*) FILTER (WHERE purpose = 'repeat' AND state = 'submitted')::int AS repeats,
      (SELECT coalesce(sum(uses), 0)::int FROM points) AS ratings,
      (SELECT (sum(most) / sum(total))::float FROM (SELECT max(uses) AS most, sum(uses) AS total FROM points GROUP BY criterion) c) AS "sameAnswer",
      (SELECT coalesce(json_agg(repeated), '[]') FROM repeated) AS twice
    FROM own`
  const distances = twice.map(({ criterion, answers: [first, second] }) => {
    const question = design.criteria.find(({ name }) => name === criterion)!
    const kind = kindOf(question)
    return kind.distance(question, kind.fromStored(first), kind.fromStored(second))
  })
  return { ...conduct, selfDistance: distances.length > 0 ? mean(distances) : null }
}

const conducts = new LRUCache<string, Conduct>({ max: 10_000 })

/** It changes only with a submission, so the table reads anew only those who have rated since. */
export async function conductOf(
  { id, submissions }: { id: string; submissions: number },
  study: Study,
): Promise<Conduct> {
  const key = `${id} ${submissions}`
  const conduct = conducts.get(key) ?? (await readConduct(id, study))
  conducts.set(key, conduct)
  return conduct
}

/** Enough units to judge every rater of a real study, and a bound on the work of showing the table. */
const MOST_UNITS = 10_000

/** By pseudonym: the correlation of a rater's scores with the other raters' mean, averaged over the criteria. */
export async function agreementWithOthers({ id, design }: Study): Promise<Map<string, number>> {
  const rows = new Map(
    design.criteria.map(({ name }) => [name, [] as { unit: string; rater: string; score: number }[]]),
  )
  let read = 0
  for await (const units of countedRatings(id, { includeExcluded: true })) {
    for (const unit of units) {
      for (const { rater, criterion, score } of unit.ratings)
        rows.get(criterion)?.push({ unit: String(unit.id), rater, score })
    }
    if ((read += units.length) >= MOST_UNITS) break
  }
  const found = new Map<string, number[]>()
  for (const { name, min, max } of design.criteria) {
    const { panel, raters } = panelOfRows(rows.get(name) ?? [], [min, max])
    // Without pairs of raters, whose number grows with the square of the raters and which only kappa needs.
    raterAgreement(panel, null).forEach(({ correlation: { value } }, index) => {
      if (value !== null) found.set(raters[index], [...(found.get(raters[index]) ?? []), value])
    })
  }
  return new Map([...found].map(([rater, values]) => [rater, mean(values)]))
}
