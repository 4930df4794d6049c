import type { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Criterion } from '@/core/questions/question'
import { mergeCuts, parseRange, type Cut } from '@/inference/mining/cuts'
import { findMining } from '../../batches/mining/get-mining'
import { datasetInput } from '../../corpora/find-dataset'
import { db } from '../../db/client'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { readDesign } from '../../studies/design'

export interface RatedSample {
  studyId: string
  name: string
  criteria: Pick<Extract<Criterion, { kind: 'scale' }>, 'name' | 'label' | 'min' | 'max'>[]
  /** The cuts that the sample was drawn within. Its ratings say nothing of pairs outside them. */
  within: Cut[]
}

/** The launched studies of a mined data set, or of one that was cut from it. Newest first. */
export async function listRatedSamples(actor: Actor, input: z.input<typeof datasetInput>): Promise<RatedSample[]> {
  const { projectId, datasetId } = parseInput(datasetInput, input)
  await requireRole(actor, projectId, 'viewer')
  const { selections } = await findMining({ projectId, datasetId })
  const studies = await db().study.findMany({
    where: {
      projectId,
      status: { not: 'draft' },
      datasetId: { in: [datasetId, ...selections.map((each) => each.datasetId)] },
    },
    orderBy: { createdAt: 'desc' },
  })
  return studies.map((study) => {
    const { criteria, sample } = readDesign(study.design)
    const range = selections.find((each) => each.datasetId === study.datasetId)?.range ?? []
    return {
      studyId: study.id,
      name: study.name,
      criteria: criteria
        .filter((criterion) => criterion.kind === 'scale')
        .map(({ name, label, min, max }) => ({ name, label, min, max })),
      within: mergeCuts([
        ...range.flatMap((text) => parseRange(text) ?? []),
        ...sample.filters.map(({ metric, min, max }) => ({ metric, min: min ?? undefined, max: max ?? undefined })),
      ]),
    }
  })
}
