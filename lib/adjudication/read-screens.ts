import { shuffle } from 'simple-statistics'
import { groupBy } from '@/core/group-by'
import { criteriaOfScreen, isFreeText, type Answer, type Criterion, type ScreenType } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import type { CountedRating } from '../annotation/counted-rating'
import { countedRatings, type CountedUnit } from '../annotation/counted-ratings'
import { db, Prisma } from '../db/client'
import type { Phase } from '../studies/lay-out'
import type { Study } from '../studies/open-study'
import { tallyOf, votesOf, type Ballot, type Tally, type Vote } from './tally'

export interface RatedScreen {
  id: number
  phase: Phase
  form: ScreenType['form']
  sourceKey: string
  shownKeys: string[]
  unitIds: number[]
  /** No more ratings are to come: all its seats are filled, or the study is closed. */
  complete: boolean
}

/** One question about one text, or about all outputs of a comparison. */
export interface AskedQuestion extends Tally {
  screen: RatedScreen
  criterion: Criterion
  /** In the order in which adjudicators see them. */
  unitIds: number[]
}

export interface QuestionInFull extends AskedQuestion {
  units: CountedUnit[]
  votes: Vote[]
}

/** A screen's questions go by text, and then in the design's order. */
export interface ScreenQuestions<Question extends AskedQuestion = QuestionInFull> {
  screen: RatedScreen
  questions: Question[]
}

const SCREENS_PER_PAGE = 300

function answerOf({ score, detail }: CountedRating): Answer {
  const marks = detail?.spans?.map(({ weight, ...mark }) => mark)
  return marks ?? detail?.labels ?? detail?.text ?? (Number.isNaN(score) ? null : score)
}

function ballotsOf(screen: RatedScreen, criterion: Criterion, units: CountedUnit[]): Ballot[] {
  const isOurs = (rating: CountedRating): boolean =>
    rating.criterion === criterion.name && (screen.form === null || rating.detail?.screen === String(screen.id))
  const ratings = units.flatMap((unit) => unit.ratings.filter(isOurs))
  return [...groupBy(ratings, ({ rater }) => rater).values()]
    .filter((given) => given.length === units.length)
    .map((given) => given.map(answerOf))
}

function questionsOf(study: Study, screen: RatedScreen, unitOf: Map<number, CountedUnit>): QuestionInFull[] {
  const criteria = criteriaOfScreen(study.design.criteria, screen.phase === 'withSource', screen.form)
  // The stored order follows the systems. This one is the same for all adjudicators, whose reasons speak of A and B.
  const groups = screen.form
    ? [shuffle(screen.unitIds, seededRandom('adjudication', study.id, screen.id))]
    : screen.unitIds.map((id) => [id])
  return groups.flatMap((unitIds) => {
    const units = unitIds.map((id) => unitOf.get(id)!)
    return criteria
      .filter((criterion) => !isFreeText(criterion))
      .map((criterion) => {
        const votes = votesOf(ballotsOf(screen, criterion, units))
        return { screen, criterion, unitIds, units, votes, ...tallyOf(criterion, votes) }
      })
  })
}

type ScreenRow = Omit<RatedScreen, 'complete'> & { seats: number; filled: number }

const findScreens = (study: Study, where: Prisma.Sql): Promise<ScreenRow[]> => db().$queryRaw`
  SELECT id, phase::text, form, "sourceKey", "shownKeys", "unitIds", seats,
    (SELECT count(*)::int FROM "Seat" WHERE "screenId" = sc.id AND filled) AS filled
  FROM (SELECT * FROM "Screen" WHERE "studyId" = ${study.id} AND ${where} AND purpose = 'real' AND round <= ${study.openRound}
        ORDER BY "sourceKey", id LIMIT ${SCREENS_PER_PAGE}) sc
  ORDER BY "sourceKey", id`

async function withQuestions(study: Study, rows: ScreenRow[]): Promise<ScreenQuestions[]> {
  // A screen without seats is one whose systems left the rounds before it opened.
  const offered = rows.filter(({ seats }) => seats > 0)
  if (offered.length === 0 || study.status === 'draft') return []
  const unitIds = [...new Set(offered.flatMap((row) => row.unitIds))]
  const unitOf = new Map<number, CountedUnit>()
  for await (const page of countedRatings(study.id, { unitIds })) for (const unit of page) unitOf.set(unit.id, unit)
  return offered.map(({ seats, filled, ...row }) => {
    const screen = { ...row, complete: filled >= seats || study.status === 'closed' }
    return { screen, questions: questionsOf(study, screen, unitOf) }
  })
}

/** A study's open screens with the ratings that count, a page at a time. Those of one source come together. */
export async function* readScreens(study: Study): AsyncGenerator<ScreenQuestions[]> {
  for (let after = { sourceKey: '', id: 0 }; ;) {
    const { sourceKey, id } = after
    const rows = await findScreens(
      study,
      Prisma.sql`"sourceKey" >= ${sourceKey} AND ("sourceKey" > ${sourceKey} OR id > ${id})`,
    )
    yield await withQuestions(study, rows)
    if (rows.length < SCREENS_PER_PAGE) return
    after = rows[rows.length - 1]
  }
}

/** The same for up to a page of screens. */
export const readSomeScreens = async (study: Study, ids: number[]): Promise<ScreenQuestions[]> =>
  withQuestions(study, await findScreens(study, Prisma.sql`id = ANY(${ids}::int[])`))
