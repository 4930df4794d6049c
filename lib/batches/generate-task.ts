import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { repairedJson } from '@/core/repair-text'
import { findGenerator } from '@/inference/generators/list'
import { prepareGenerator } from '@/inference/generators/prepare-generator'
import { asStored } from '@/inference/generators/stored-options'
import { finishedResults } from '@/inference/interrupted'
import { flagPair } from '@/inference/metrics/flags'
import { sourceOf } from '../corpora/shown'
import { storePairs } from '../corpora/store-texts'
import { db, type Tx } from '../db/client'
import { lockTexts } from '../operations/lock-texts'
import { inShortTransactions } from '../operations/steps'
import { requireSignature, splitWork } from './split-work'
import type { Task, TaskContext } from './task'

export type SystemSettings = { generator: string; options: Record<string, unknown>; seed: number }
export type GenerateInput = SystemSettings & { system: string; limit?: number }

/** About eight five-sentence documents, or 32 sentences: enough to fill a model's batch. */
const STEP = { count: 32, bytes: 5000 }

function prepare(
  { generator: name, options, seed }: GenerateInput,
  { dataset, models, signal, onNotice }: TaskContext,
) {
  const generator = findGenerator(name)
  return prepareGenerator(generator, {
    lang: dataset.lang,
    options: parseInput(generator.options, asStored(generator, options)),
    seed,
    models,
    signal,
    onNotice,
  })
}

/** A data set's first sources. Those that are `done` have the system's output. */
async function listSources(datasetId: string, system: string, limit = Infinity) {
  const sources: { id: number; bytes: number; done: boolean }[] = []
  await inShortTransactions(async (tx, size) => {
    const page = await tx.$queryRaw<typeof sources>`
      SELECT i.id, (SELECT octet_length(body) FROM "Text" WHERE id = i."textId") AS bytes, EXISTS (
        SELECT FROM "Output" WHERE "sourceId" = i.id
        AND "systemId" = (SELECT id FROM "System" WHERE "datasetId" = ${datasetId} AND name = ${system}) OFFSET 0
      ) AS done
      FROM (
        SELECT * FROM "Source" i WHERE ${sourceOf(datasetId)} AND i.id > ${sources.at(-1)?.id ?? 0}
        ORDER BY i.id LIMIT ${Math.min(size, limit - sources.length)}
      ) i ORDER BY i.id`
    sources.push(...page)
    return page.length === size
  })
  return sources
}

/** Gives each source of a data set one system's output, unless it has one already. */
export const generateTask: Task<GenerateInput, number[]> = {
  name: 'generate',
  unit: 'texts',

  async plan(input, context) {
    const { system: name, limit } = input
    const { signature } = await prepare(input, context)
    const datasetId = context.dataset.id
    const sources = await listSources(datasetId, name, limit)
    const missing = sources.filter(({ done }) => !done)
    return {
      signature,
      steps: splitWork(missing, STEP),
      reused: sources.length - missing.length,
      async save(tx) {
        await addSystem(tx, datasetId, input, signature)
        await findSystem(tx, datasetId, name, signature)
      },
    }
  },

  async perform(input, sourceIds, context) {
    const { signature, generateChunk } = await prepare(input, context)
    requireSignature(signature, context.signature)
    const sources = await db().source.findMany({
      where: { id: { in: sourceIds }, outputs: { none: { system: { name: input.system } } } },
      select: { id: true, item: true, text: { select: { body: true } } },
      orderBy: { id: 'asc' },
    })
    if (sources.length === 0) return {}
    const texts = sources.map(({ text }) => text.body)
    const { finished, interruption } = await finishedResults(generateChunk(texts))
    const outputs = finished.flatMap(({ result, at }) => {
      if (result.output === null) return []
      const pair = { source: texts[at], output: result.output }
      return [
        {
          pair,
          row: { sourceId: sources[at].id, flag: flagPair(pair)[0], note: result.note, provenance: result.provenance },
        },
      ]
    })
    return {
      finished: outputs.length,
      interruption,
      failures: finished.flatMap(({ result: { output, note = '' }, at }) =>
        output === null ? [{ item: sources[at].item, note }] : [],
      ),
      async save(tx) {
        const { id: datasetId, projectId } = context.dataset
        await lockTexts(tx, projectId)
        // A cancellation removes a system that is still empty, and these outputs may arrive just after it.
        if (outputs.length > 0 && (await tx.batch.count({ where: { id: context.batchId, status: 'cancelled' } })))
          await addSystem(tx, datasetId, input, signature)
        const system = await findSystem(tx, datasetId, input.system, signature)
        const pairs = await storePairs(
          tx,
          projectId,
          outputs.map(({ pair }) => pair),
        )
        const rows = outputs.map(({ row }, at) => ({ ...row, pairId: pairs[at].id }))
        await tx.$executeRaw`
          INSERT INTO "Output" ("systemId", "sourceId", "pairId", flag, note, provenance)
          SELECT ${system.id}, * FROM jsonb_to_recordset(${repairedJson(rows)}::jsonb)
            AS made("sourceId" int, "pairId" int, flag text, note text, provenance jsonb)
          ON CONFLICT DO NOTHING`
      },
    }
  },
}

async function addSystem(tx: Tx, datasetId: string, input: GenerateInput, signature: string): Promise<void> {
  const { system: name, generator, options, seed } = input
  const settings = { generator, options, seed } as object
  await tx.system.createMany({ data: { datasetId, name, signature, settings }, skipDuplicates: true })
}

async function findSystem(tx: Tx, datasetId: string, name: string, signature: string) {
  const system = await tx.system.findUnique({ where: { datasetId_name: { datasetId, name } } })
  if (!system) throw new ParaPanelError('conflict', `The system "${name}" was deleted while this batch ran.`)
  if (system.signature === signature) return system
  const origin = system.signature ? `was made with ${system.signature}` : 'was uploaded'
  throw new ParaPanelError(
    'conflict',
    `The data set has a system "${name}" that ${origin}. Choose another name, or delete it.`,
  )
}
