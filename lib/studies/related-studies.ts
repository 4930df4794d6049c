import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { earlierStudies } from './earlier-studies'
import { openStudy, studyInput } from './open-study'

interface Named {
  id: string
  name: string
}

export interface RelatedStudies {
  /** The one that it follows first. */
  earlier: Named[]
  /** Those that follow it directly. */
  later: Named[]
  /** The project's other launched studies, the latest first. */
  launched: Named[]
}

/** The studies before and after one, and those that it could follow. */
export async function relatedStudies(actor: Actor, input: z.input<typeof studyInput>): Promise<RelatedStudies> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
  const { id, projectId } = study
  const listed = { select: { id: true, name: true }, orderBy: { createdAt: 'desc' }, take: 1000 } as const
  return {
    earlier: await earlierStudies(study),
    later: await db().study.findMany({
      ...listed,
      where: { projectId, design: { path: ['follows', 'study'], equals: id } },
    }),
    launched: await db().study.findMany({ ...listed, where: { projectId, id: { not: id }, status: { not: 'draft' } } }),
  }
}
