import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { db } from '../db/client'
import type { Study as StudyRow } from '../db/generated/client'
import type { Actor } from '../projects/actor'
import { guarded } from '../projects/identities'
import { requireRole } from '../projects/require-role'
import type { Role } from '../projects/roles'
import { readDesign, type Design } from './design'
import { designFields } from './design-fields'

export const studyInput = z.object({ projectId: idField, studyId: idField })
export type StudyKey = z.output<typeof studyInput>

export type Study = Omit<StudyRow, 'design'> & { design: Design }

export const studyOf = (row: StudyRow): Study => ({ ...row, design: readDesign(row.design) })

/** The most people from the open link who may be working or have completed. Null leaves it to the work that is left. */
export function placesOf(study: Pick<Study, 'places' | 'design'>): number | null {
  return study.places ?? study.design.recruitment.places ?? null
}

/** Whoever has a completion code can claim pay. Settings that are added to `recruitment` later are withheld too. */
function withoutCodes(study: Study): Study {
  const { participantParameter, places } = study.design.recruitment
  const recruitment = designFields.shape.recruitment.parse({ participantParameter, places })
  return { ...study, design: { ...study.design, recruitment } }
}

/** The first step of every use case on a study: the permission check, and the study as the actor may see it. */
export async function openStudy(actor: Actor, { projectId, studyId }: StudyKey, needed: Role): Promise<Study> {
  const role = await requireRole(actor, projectId, needed)
  const row = await db().study.findFirst({ where: { id: studyId, projectId } })
  if (!row) throw new ParaPanelError('not-found', 'There is no such study.')
  const study = studyOf(row)
  return guarded(role, study, withoutCodes(study))
}

export const launched = (): ParaPanelError =>
  new ParaPanelError('conflict', 'This study has been launched, so its design is fixed. Copy it to make changes.')

export function datasetOf({ datasetId }: Study): string {
  if (!datasetId) throw new ParaPanelError('conflict', 'This study’s data set has been deleted. Choose another.')
  return datasetId
}
