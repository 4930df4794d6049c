import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import type { StudyKey } from '../studies/open-study'
import { withVisit } from './visit'

/** The study to which a rater's link leads. Only a member of its project may learn that. */
export async function studyOfLink(actor: Actor, token: string): Promise<StudyKey> {
  const key = await withVisit(token, async (_, { projectId, studyId }) => ({ projectId, studyId }))
  await requireRole(actor, key.projectId, 'viewer')
  return key
}
