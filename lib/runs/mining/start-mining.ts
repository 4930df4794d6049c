import type { z } from 'zod'
import { miningOptions } from '@/inference/mining/options'
import { parseInput } from '@/inference/parse-input'
import { datasetInput, findDataset, freeDatasetName } from '../../corpora/find-dataset'
import { lockTexts } from '../../corpora/store-texts'
import { transaction } from '../../db/client'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { createRun, type StartedRun } from '../create-run'
import { scoringFields, withQuickScoreParts } from '../score-parts'
import type { MineInput } from './mine-task'

export const startMiningInput = datasetInput.extend({ options: miningOptions.prefault({}), ...scoringFields })

/** Starts a batch that finds near pairs among a data set's articles. The pairs form a new data set. */
export async function startMining(actor: Actor, input: z.input<typeof startMiningInput>): Promise<StartedRun> {
  const { projectId, datasetId, options, ...scoring } = parseInput(startMiningInput, input)
  await requireRole(actor, projectId, 'researcher')
  return transaction(async (tx) => {
    await lockTexts(tx, projectId)
    const from = await findDataset({ projectId, datasetId }, tx)
    const name = await freeDatasetName(tx, projectId, `${from.name}, mined at ${options.threshold}`)
    const dataset = await tx.dataset.create({
      data: { projectId, name, lang: from.lang, origin: `Mined from ${from.name}` },
    })
    const mining: MineInput = { fromDatasetId: from.id, options }
    return createRun(tx, dataset, {
      kind: 'mine',
      title: `Mine ${from.name}`,
      stages: [
        [{ task: 'mine', label: 'Find pairs', input: mining }],
        await withQuickScoreParts(tx, dataset.id, scoring),
      ],
    })
  })
}
