import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { db } from '../db/client'
import type { Study as StudyRow } from '../db/generated/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import type { Role } from '../projects/roles'
import { readDesign, type Design } from './design'

export const studyInput = z.object({ projectId: z.string(), studyId: z.string() })
export type StudyKey = z.output<typeof studyInput>

export type Study = Omit<StudyRow, 'design'> & { design: Design }

export const studyOf = (row: StudyRow): Study => ({ ...row, design: readDesign(row.design) })

/** The first step of every use case on a study: the permission check, and the study within its project. */
export async function openStudy(actor: Actor, { projectId, studyId }: StudyKey, needed: Role): Promise<Study> {
  await requireRole(actor, projectId, needed)
  const study = await db().study.findFirst({ where: { id: studyId, projectId } })
  if (!study) throw new ParaPanelError('not-found', 'There is no such study.')
  return studyOf(study)
}

export const launched = (): ParaPanelError =>
  new ParaPanelError('conflict', 'This study has been launched, so its design is fixed. Copy it to make changes.')

export function datasetOf({ datasetId }: Study): string {
  if (!datasetId) throw new ParaPanelError('conflict', 'This study’s data set has been deleted. Choose another.')
  return datasetId
}
