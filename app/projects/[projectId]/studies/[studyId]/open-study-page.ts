import { cache } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import type { Actor } from '@/lib/projects/actor'
import { getStudy, type StudyView } from '@/lib/studies/get-study'
import type { StudyKey } from '@/lib/studies/open-study'

export interface StudyPage {
  actor: Actor
  canEdit: boolean
  key: StudyKey
  study: StudyView
  /** The study's address, both as a page and in the API. */
  path: string
}

export interface StudyPageProps {
  params: Promise<StudyKey>
  searchParams: Promise<{ offset?: string; outcome?: string }>
}

const load = cache(async (projectId: string, studyId: string): Promise<StudyPage> => {
  const { actor, canEdit } = await openProject(projectId)
  const key = { projectId, studyId }
  return {
    actor,
    canEdit,
    key,
    study: await orNotFound(getStudy(actor, key)),
    path: `/projects/${projectId}/studies/${studyId}`,
  }
})

export const openStudyPage = (params: Promise<StudyKey>): Promise<StudyPage> =>
  params.then(({ projectId, studyId }) => load(projectId, studyId))
