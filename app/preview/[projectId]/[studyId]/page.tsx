import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import type { StudyKey } from '@/lib/studies/open-study'
import { previewStudy } from '@/lib/studies/preview-study'
import { Preview } from './preview'

export const metadata = { title: 'Preview' }

export default async function PreviewPage(props: { params: Promise<StudyKey> }): Promise<ReactElement> {
  const key = await props.params
  const { actor } = await openProject(key.projectId)
  const { briefing, screens, expectations } = await orNotFound(previewStudy(actor, key))
  return <Preview {...{ briefing, screens, expectations }} back={`/projects/${key.projectId}/studies/${key.studyId}`} />
}
