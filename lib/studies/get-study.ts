import type { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { openStudy, studyInput, type Study } from './open-study'

export type StudyView = Omit<Study, 'openLinkNonce' | 'openLinkHash' | 'withdrawn'>

export async function getStudy(actor: Actor, input: z.input<typeof studyInput>): Promise<StudyView> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
  const { id, projectId, datasetId, name, status, design, fingerprint, textLang, createdAt, launchedAt } = study
  return { id, projectId, datasetId, name, status, design, fingerprint, textLang, createdAt, launchedAt }
}
