import { LRUCache } from 'lru-cache'
import { max, mean, median, sum } from 'simple-statistics'
import { z } from 'zod'
import { kindOf } from '@/core/questions/question'
import { db } from '../db/client'
import type { Assignment } from '../db/generated/client'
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

interface OwnScreen extends Pick<Assignment, 'sequence' | 'purpose' | 'state' | 'passed'> {
  activeMs: number | null
  ratings: { unitId: number; criterion: string; score: number }[] | null
}

const SCREENS_PER_QUERY = 500

/** A rater's screens without the practice, a page at a time, so that those who are rating are never held up. */
async function readScreens(participationId: string): Promise<OwnScreen[]> {
  const screens: OwnScreen[] = []
  for (;;) {
    const page = await db().$queryRaw<OwnScreen[]>`
      SELECT sequence, purpose::text, state::text, passed,
        (SELECT "activeMs" FROM "Submission" WHERE "assignmentId" = a.id AND revision = 1),
        (SELECT json_agg(r) FROM (
          SELECT "unitId", criterion, score FROM "Rating" WHERE "assignmentId" = a.id AND revision = a.revision) r) AS ratings
      FROM (
        SELECT * FROM "Assignment" WHERE "participationId" = ${participationId} AND purpose <> 'practice'
        AND sequence > ${screens.at(-1)?.sequence ?? -1} ORDER BY sequence LIMIT ${SCREENS_PER_QUERY}
      ) a ORDER BY sequence`
    screens.push(...page)
    if (page.length < SCREENS_PER_QUERY) return screens
  }
}

function groupBy<Row>(rows: Row[], keyOf: (row: Row) => unknown): Row[][] {
  const groups = new Map<unknown, Row[]>()
  for (const row of rows) if (!groups.get(keyOf(row))?.push(row)) groups.set(keyOf(row), [row])
  return [...groups.values()]
}

/** How one rater went about the work. */
async function readConduct(participationId: string, { design }: Study): Promise<Conduct> {
  const screens = await readScreens(participationId)
  const submitted = screens.filter(({ state }) => state === 'submitted')
  const times = submitted.flatMap(({ activeMs }) => activeMs ?? [])
  const ratingsOf = (some: OwnScreen[]) => some.flatMap(({ ratings }) => ratings ?? [])
  const real = ratingsOf(screens.filter(({ purpose }) => purpose === 'real'))
  const mostUsed = groupBy(real, ({ criterion }) => criterion).map((ratings) =>
    max(groupBy(ratings, ({ score }) => score).map(({ length }) => length)),
  )
  const distances = groupBy(ratingsOf(screens), ({ unitId, criterion }) => `${unitId} ${criterion}`)
    .filter(({ length }) => length === 2)
    .map(([first, second]) => {
      const question = design.criteria.find(({ name }) => name === first.criterion)!
      const kind = kindOf(question)
      return kind.distance(question, kind.fromStored(first), kind.fromStored(second), 2)
    })
  return {
    skipped: screens.filter(({ state }) => state === 'skipped').length,
    medianSeconds: times.length > 0 ? median(times) / 1000 : null,
    checks: screens.filter(({ passed }) => passed !== null).length,
    failedChecks: screens.filter(({ passed }) => passed === false).length,
    repeats: submitted.filter(({ purpose }) => purpose === 'repeat').length,
    ratings: real.length,
    sameAnswer: real.length > 0 ? sum(mostUsed) / real.length : null,
    selfDistance: distances.length > 0 ? mean(distances) : null,
  }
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
  for (const { name, min, max } of design.criteria.filter((criterion) => criterion.kind === 'scale')) {
    const { panel, raters } = panelOfRows(rows.get(name) ?? [], [min, max])
    // Without pairs of raters, whose number grows with the square of the raters and which only kappa needs.
    raterAgreement(panel, null).forEach(({ correlation: { value } }, index) => {
      if (value !== null) found.set(raters[index], [...(found.get(raters[index]) ?? []), value])
    })
  }
  return new Map([...found].map(([rater, values]) => [rater, mean(values)]))
}
