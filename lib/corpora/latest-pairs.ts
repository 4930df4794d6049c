import type { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { datasetInput, findDataset } from './find-dataset'
import { pairRows } from './pair-rows'
import { shown } from './shown'

const COUNT = 3

/** A data set's newest outputs, without scores, for watching a batch. */
export async function latestPairs(actor: Actor, input: z.input<typeof datasetInput>) {
  const where = parseInput(datasetInput, input)
  await requireRole(actor, where.projectId, 'viewer')
  const { id: datasetId, lang } = await findDataset(where)
  const systems = await db().system.findMany({ where: { datasetId, ...shown } })
  const outputs = await db().output.findMany({
    where: { OR: systems.map(({ id, hiddenFrom }) => ({ systemId: id, id: { lt: hiddenFrom } })) },
    select: { id: true },
    orderBy: { id: 'desc' },
    take: COUNT,
  })
  return {
    lang,
    systems: systems.map(({ name }) => name),
    pairs: await pairRows(
      outputs.map(({ id }) => id),
      [],
    ),
  }
}
