import type { StoredAnswer } from '@/core/questions/kind'
import { kindOf } from '@/core/questions/question'
import { screenBatches } from '../../annotation/screen-batches'
import { db } from '../../db/client'
import type { Study } from '../../studies/open-study'
import type { About } from '../evaluation'

type Repeats = NonNullable<About['study']>['repeats']

interface Repeat {
  criterion: string
  outputs: number
  first: StoredAnswer
  second: StoredAnswer
}

/** How well the raters who are not excluded agree with themselves on hidden repeats, by criterion. */
export async function repeatAgreement({ id: studyId, design }: Study): Promise<Repeats> {
  if (design.repeatEvery === null) return undefined
  const raters = await db().participation.findMany({
    where: { studyId, excludedAt: null },
    select: { id: true, screensServed: true },
    orderBy: { id: 'asc' },
  })
  const tallies = new Map(design.criteria.map((question) => [question.name, { question, pairs: 0, same: 0, sum: 0 }]))
  for (const screens of screenBatches(raters)) {
    const repeats = await db().$queryRaw<Repeat[]>`
      SELECT again.criterion, cardinality(a."unitIds") AS outputs, earlier.answer AS first,
        json_build_object('score', again.score, 'value', again.value) AS second
      FROM ${screens},
      LATERAL (SELECT * FROM "Rating" WHERE "assignmentId" = a.id AND revision = a.revision OFFSET 0) again,
      LATERAL (
        SELECT json_build_object('score', r.score, 'value', r.value) AS answer
        FROM "Assignment" o JOIN "Rating" r ON r."assignmentId" = o.id AND r.revision = o.revision
        WHERE o."screenId" = a."screenId" AND o."participationId" = a."participationId" AND o.purpose = 'real'
          AND r."unitId" = again."unitId" AND r.criterion = again.criterion OFFSET 0) earlier
      WHERE a.purpose = 'repeat'`
    for (const { criterion, outputs, first, second } of repeats) {
      const tally = tallies.get(criterion)!
      const kind = kindOf(tally.question)
      const distance = kind.distance(tally.question, kind.fromStored(first), kind.fromStored(second), outputs)
      tally.pairs++
      tally.same += Number(distance === 0)
      tally.sum += distance
    }
  }
  return [...tallies].flatMap(([criterion, { pairs, same, sum }]) =>
    pairs > 0 ? { criterion, pairs, same, distance: sum / pairs } : [],
  )
}
