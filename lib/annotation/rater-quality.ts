import { LRUCache } from 'lru-cache'
import { max, mean, median, sum } from 'simple-statistics'
import { z } from 'zod'
import { kindOf } from '@/core/questions/question'
import { db } from '../db/client'
import type { Assignment } from '../db/generated/client'
import { mayJustifyRejection } from '../studies/attention-checks'
import type { Expectation } from '../studies/design'
import type { Study } from '../studies/open-study'
import type { RatingRow } from './check-answers'

export const conductSchema = z.object({
  skipped: z.int(),
  medianSeconds: z.number().nullable(),
  checks: z.int(),
  failedChecks: z.int().describe('A skipped check is a failed one.'),
  attentionChecks: z.int().describe('Those of the checks that may justify a rejection on Prolific.'),
  failedAttentionChecks: z.int(),
  ratings: z.int(),
  sameAnswer: z
    .number()
    .nullable()
    .describe('The share of their ratings that are their most used answer on that criterion: 1 is a straight line.'),
  repeats: z.int(),
  selfDistance: z
    .number()
    .nullable()
    .describe('The mean distance between an answer and its hidden repeat: 0 if they are equal, and 1 at most.'),
})
export type Conduct = z.output<typeof conductSchema>

interface OwnScreen extends Pick<Assignment, 'screenId' | 'unitIds' | 'sequence' | 'purpose' | 'state' | 'passed'> {
  expectation: Expectation | null
  activeMs: number | null
  ratings: RatingRow[] | null
}

const SCREENS_PER_QUERY = 500

/** A rater's screens without the practice, a page at a time, so that those who are rating are never held up. */
async function readScreens(participationId: string): Promise<OwnScreen[]> {
  const screens: OwnScreen[] = []
  for (;;) {
    const page = await db().$queryRaw<OwnScreen[]>`
      SELECT "screenId", "unitIds", sequence, purpose::text, state::text, passed,
        CASE WHEN purpose = 'check' THEN (SELECT expectation FROM "Screen" WHERE id = a."screenId") END AS expectation,
        (SELECT "activeMs" FROM "Submission" WHERE "assignmentId" = a.id AND revision = 1),
        (SELECT json_agg(r) FROM (
          SELECT "unitId", criterion, score, value FROM "Rating" WHERE "assignmentId" = a.id AND revision = a.revision) r) AS ratings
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

/** What a rater answered on a screen. A comparison is one answer: its ranks in the order shown, so "always A" shows. */
function answersOn(
  { unitIds, ratings }: OwnScreen,
  { criteria }: Study['design'],
): { criterion: string; answer: string }[] {
  return criteria.flatMap(({ name, kind }) => {
    const own = (ratings ?? []).filter(({ criterion }) => criterion === name)
    own.sort((a, b) => unitIds.indexOf(a.unitId) - unitIds.indexOf(b.unitId))
    const answers = own.map(({ score, value }) => JSON.stringify(value ?? score))
    const whole = kind === 'comparison' && own.length > 0 ? [answers.join()] : answers
    return whole.map((answer) => ({ criterion: name, answer }))
  })
}

/** How one rater went about the work. */
async function readConduct(participationId: string, { design }: Study): Promise<Conduct> {
  const screens = await readScreens(participationId)
  const submitted = screens.filter(({ state }) => state === 'submitted')
  const times = submitted.flatMap(({ activeMs }) => activeMs ?? [])
  const real = screens.filter(({ purpose }) => purpose === 'real').flatMap((screen) => answersOn(screen, design))
  const mostUsed = groupBy(real, ({ criterion }) => criterion).map((answers) =>
    max(groupBy(answers, ({ answer }) => answer).map(({ length }) => length)),
  )
  const ratings = screens.flatMap(({ screenId, unitIds, ratings }) =>
    (ratings ?? []).map((rating) => ({ ...rating, screenId, outputs: unitIds.length })),
  )
  // An output that is compared on two screens is no repeat.
  const distances = groupBy(ratings, ({ screenId, unitId, criterion }) => `${screenId} ${unitId} ${criterion}`)
    .filter(({ length }) => length === 2)
    .map(([first, second]) => {
      const question = design.criteria.find(({ name }) => name === first.criterion)!
      const kind = kindOf(question)
      return kind.distance(question, kind.fromStored(first), kind.fromStored(second), first.outputs)
    })
  const checks = screens.filter(
    ({ purpose, state }) => purpose === 'check' && (state === 'submitted' || state === 'skipped'),
  )
  const attention = checks.filter(({ expectation }) => expectation && mayJustifyRejection(design, expectation))
  return {
    skipped: screens.filter(({ state }) => state === 'skipped').length,
    medianSeconds: times.length > 0 ? median(times) / 1000 : null,
    checks: checks.length,
    failedChecks: checks.filter(({ passed }) => !passed).length,
    attentionChecks: attention.length,
    failedAttentionChecks: attention.filter(({ passed }) => !passed).length,
    repeats: submitted.filter(({ purpose }) => purpose === 'repeat').length,
    ratings: real.length,
    sameAnswer: real.length > 0 ? sum(mostUsed) / real.length : null,
    selfDistance: distances.length > 0 ? mean(distances) : null,
  }
}

/** Most of a large crowd has been turned away, and has nothing to read. */
const NO_CONDUCT: Conduct = {
  skipped: 0,
  medianSeconds: null,
  checks: 0,
  failedChecks: 0,
  attentionChecks: 0,
  failedAttentionChecks: 0,
  ratings: 0,
  sameAnswer: null,
  repeats: 0,
  selfDistance: null,
}

const conducts = new LRUCache<string, Conduct>({ max: 10_000 })

/** It changes only with a submission, so the table reads anew only those who have rated since. */
export async function conductOf(
  { id, submissions }: { id: string; submissions: number },
  study: Study,
): Promise<Conduct> {
  if (submissions === 0) return NO_CONDUCT
  const key = `${id} ${submissions}`
  const conduct = conducts.get(key) ?? (await readConduct(id, study))
  conducts.set(key, conduct)
  return conduct
}
