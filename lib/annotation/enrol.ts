import { ParaPanelError } from '@/core/error'
import type { Tx } from '../db/client'
import type { Participation } from '../db/generated/client'
import { hashToken } from '../projects/tokens'
import { newLink } from './rater-link'

export interface Person {
  /** The same identity is the same rater in every study of the project. */
  identity: string
  label: string
  isMember?: boolean
  simulated?: boolean
}

/** Makes a person a rater of the study, unless they are one already. */
export async function enrol(
  tx: Tx,
  study: { id: string; projectId: string },
  person: Person,
  viaOpenLink = false,
): Promise<Participation> {
  const { id: studyId, projectId } = study
  // One enrolment at a time in a project, so that a double click makes one rater.
  await tx.$queryRaw`SELECT 1 FROM "Project" WHERE id = ${projectId} FOR NO KEY UPDATE`
  const identity = hashToken(`${projectId} ${person.identity}`)
  let rater = await tx.rater.findUnique({ where: { projectId_identity: { projectId, identity } } })
  if (!rater) {
    const { raterCount } = await tx.project.update({ where: { id: projectId }, data: { raterCount: { increment: 1 } } })
    rater = await tx.rater.create({ data: { projectId, pseudonym: `R${raterCount}`, ...person, identity } })
  } else if (viaOpenLink && (await tx.study.count({ where: { id: studyId, withdrawn: { has: rater.id } } })) > 0) {
    // Otherwise withdrawing would be a way around an exclusion or a failed practice.
    throw new ParaPanelError('forbidden', 'You have withdrawn from this study.')
  } else if (rater.label === null) {
    await tx.rater.update({ where: { id: rater.id }, data: { label: person.label } })
  }
  const key = { studyId, raterId: rater.id }
  return (
    (await tx.participation.findUnique({ where: { studyId_raterId: key } })) ??
    tx.participation.create({ data: { ...key, viaOpenLink, ...newLink() } })
  )
}
