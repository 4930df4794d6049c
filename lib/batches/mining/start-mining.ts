import type { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { miningOptions } from '@/inference/mining/options'
import { datasetInput, findDataset, freeDatasetName } from '../../corpora/find-dataset'
import { transaction } from '../../db/client'
import { lockTexts } from '../../operations/lock-texts'
import type { Actor } from '../../projects/actor'
import { requireRole } from '../../projects/require-role'
import { createBatch, type StartedBatch } from '../create-batch'
import { scoringFields, withQuickScoreParts, type ScoringChoice } from '../score-parts'
import type { MineInput } from './mining-store'

export const startMiningInput = datasetInput.extend({ options: miningOptions.prefault({}), ...scoringFields })

const STAGES = { collect: 'Filter and split', embed: 'Embed', search: 'Search', store: 'Store the pairs' }

/** The search has found every pair's cosine, so showing it costs nothing. */
function withCosine(scoring: ScoringChoice, model: string): ScoringChoice {
  const named = scoring.metrics.some((metric) => (typeof metric === 'string' ? metric : metric.name) === 'cosine')
  return named ? scoring : { ...scoring, metrics: [{ name: 'cosine', options: { model } }, ...scoring.metrics] }
}

/** Starts a batch that finds near pairs among a data set's articles. The pairs form a new data set. */
export async function startMining(actor: Actor, input: z.input<typeof startMiningInput>): Promise<StartedBatch> {
  const { projectId, datasetId, options, ...scoring } = parseInput(startMiningInput, input)
  await requireRole(actor, projectId, 'researcher')
  return transaction(async (tx) => {
    await lockTexts(tx, projectId)
    const from = await findDataset({ projectId, datasetId }, tx)
    const name = await freeDatasetName(tx, projectId, `${from.name}, mined at ${options.threshold}`)
    const dataset = await tx.dataset.create({
      data: { projectId, name, lang: from.lang, origin: `Mined from ${from.name}`, mining: { create: {} } },
    })
    const mining: MineInput = { fromDatasetId: from.id, options }
    return createBatch(tx, dataset, {
      kind: 'mine',
      title: `Mine ${from.name}`,
      stages: [
        ...Object.entries(STAGES).map(([task, label]) => [{ task, label, input: mining }]),
        await withQuickScoreParts(tx, dataset.id, withCosine(scoring, options.model)),
      ],
    })
  })
}
