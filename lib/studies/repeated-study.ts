import { z } from 'zod'
import { db } from '../db/client'
import type { PlannedScreen } from './lay-out'
import type { Study } from './open-study'

const SOURCES_COMPARED = 200
const STUDIES_COMPARED = 20

export const repeatedStudySchema = z.object({ id: z.string(), name: z.string() })

/**
 * The latest launched study with which a draft shares its data set, its seed and so its sample, as a plain copy does.
 * A draft that follows a study has settled that question.
 */
export async function repeatedStudy(
  { projectId, datasetId, design }: Study,
  planned: PlannedScreen[],
): Promise<z.output<typeof repeatedStudySchema> | undefined> {
  if (design.follows || planned.length === 0) return undefined
  const keys = new Set(planned.map(({ sourceKey }) => sourceKey))
  const launched = await db().study.findMany({
    where: { projectId, datasetId, status: { not: 'draft' }, design: { path: ['seed'], equals: design.seed } },
    select: { id: true, name: true },
    orderBy: { launchedAt: 'desc' },
    take: STUDIES_COMPARED,
  })
  for (const study of launched) {
    const some = await db().screen.findMany({
      where: { studyId: study.id, purpose: 'real' },
      select: { sourceKey: true },
      orderBy: { position: 'asc' },
      take: SOURCES_COMPARED,
    })
    if (2 * some.filter(({ sourceKey }) => keys.has(sourceKey)).length > some.length) return study
  }
}
