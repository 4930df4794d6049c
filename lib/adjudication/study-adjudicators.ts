import { db } from '../db/client'
import type { Adjudicator } from '../db/generated/client'

export type StudyAdjudicator = Adjudicator & { alsoRated: boolean }

/** A study's adjudicators in the order of their pseudonyms. The caller checks permission. */
export async function studyAdjudicators(studyId: string): Promise<StudyAdjudicator[]> {
  const participations = { where: { studyId, screensDone: { gt: 0 } }, select: { id: true } }
  const include = { rater: { select: { participations } } }
  const rows = await db().adjudicator.findMany({ where: { studyId }, include, orderBy: { number: 'asc' } })
  return rows.map(({ rater, ...adjudicator }) => ({ ...adjudicator, alsoRated: rater.participations.length > 0 }))
}
