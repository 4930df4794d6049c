import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { nameField, requiredText } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { findGenerator, generators } from '@/inference/generators/list'
import { asStored } from '@/inference/generators/stored-options'
import { type DatasetRef, datasetInput, findDataset, freeDatasetName, relisted } from '../corpora/find-dataset'
import { transaction, type Tx } from '../db/client'
import { lockTexts } from '../operations/lock-texts'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { createBatch, type StartedBatch } from './create-batch'
import type { CutInput } from './cut-task'
import type { GenerateInput, SystemSettings } from './generate-task'
import { optionsField, scoringFields, withQuickScoreParts } from './score-parts'

export const startGenerationInput = datasetInput.extend({
  systems: z
    .array(
      z.object({
        generator: nameField,
        name: requiredText(200).optional().describe('By default the generator’s name, numbered if that is taken.'),
        options: optionsField,
      }),
    )
    .min(1, 'Choose at least one generator.')
    .max(20),
  sentences: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe('First cuts the texts into documents of this many sentences, which form a data set of their own.'),
  limit: z.int32().min(1).optional().describe('Only the first so many texts or documents.'),
  seed: z.int32().min(0).default(1),
  trial: z
    .boolean()
    .default(false)
    .describe('Tries three texts, apart from the data set. A later trial clears away those older than an hour.'),
  ...scoringFields,
})

type Request = z.output<typeof startGenerationInput>

const TRIAL_TEXTS = 3
const TRIAL_LIFE_MS = 3_600_000

/** Starts a batch that cuts documents if asked to, runs each generator on them, and scores the outputs. */
export async function startGeneration(
  actor: Actor,
  input: z.input<typeof startGenerationInput>,
): Promise<StartedBatch> {
  const request = parseInput(startGenerationInput, input)
  const { projectId, sentences, trial } = request
  const limit = trial ? Math.min(TRIAL_TEXTS, request.limit ?? Infinity) : request.limit
  await requireRole(actor, projectId, 'researcher')

  return transaction(async (tx) => {
    await lockTexts(tx, projectId)
    const from = await findDataset(request, tx)
    const dataset = trial
      ? await trialDataset(tx, from)
      : sentences
        ? await documentsDataset(tx, from, sentences)
        : from
    const systems = await nameSystems(tx, dataset.id, request)
    const cut: CutInput = { fromDatasetId: from.id, sentences, limit }
    const cutLabel = sentences ? `Cut ${sentences}-sentence documents` : 'Pick texts'
    return createBatch(tx, dataset, {
      kind: trial ? 'trial' : 'generate',
      title: `Generate with ${systems.length > 3 ? `${systems.length} systems` : systems.map(({ system }) => system).join(', ')}`,
      stages: [
        dataset === from ? [] : [{ task: 'cut', label: cutLabel, input: cut, urgent: true }],
        systems.map((system) => ({
          task: 'generate',
          label: system.system,
          input: { ...system, limit },
          urgent: trial,
        })),
        await withQuickScoreParts(tx, dataset.id, trial ? { ...request, metrics: [] } : request),
      ],
    })
  })
}

async function trialDataset(tx: Tx, { projectId, name, lang }: DatasetRef): Promise<DatasetRef> {
  await tx.dataset.deleteMany({
    where: { projectId, trial: true, createdAt: { lt: new Date(Date.now() - TRIAL_LIFE_MS) } },
  })
  return tx.dataset.create({ data: { projectId, name, lang, trial: true } })
}

/** Cutting the same articles alike leads to the same data set, so that systems of several batches meet there. */
async function documentsDataset(tx: Tx, from: DatasetRef, sentences: number): Promise<DatasetRef> {
  const { projectId, lang } = from
  const earlier = await tx.batchPart.findFirst({
    where: {
      task: 'cut',
      batch: { projectId, kind: 'generate' },
      AND: [
        { input: { path: ['fromDatasetId'], equals: from.id } },
        { input: { path: ['sentences'], equals: sentences } },
      ],
    },
    select: { batch: { select: { datasetId: true } } },
  })
  if (earlier) return relisted(tx, earlier.batch.datasetId)
  const name = await freeDatasetName(tx, projectId, `${from.name}, ${sentences}-sentence documents`)
  return tx.dataset.create({ data: { projectId, name, lang, origin: `Cut from ${from.name}` } })
}

/** The same generator, options and seed go on with the system that they began. Anything else is a new system. */
async function nameSystems(tx: Tx, datasetId: string, { systems, seed }: Request): Promise<GenerateInput[]> {
  const stored = await tx.system.findMany({ where: { datasetId }, select: { name: true, settings: true } })
  const taken = new Map<string, unknown>(
    stored.map(({ name, settings }) => [name, settings && withDefaults(settings as SystemSettings)]),
  )
  const queued = await tx.batchPart.findMany({ where: { task: 'generate', batch: { datasetId, status: 'running' } } })
  for (const { input } of queued) {
    const { system } = input as GenerateInput
    if (!taken.has(system)) taken.set(system, withDefaults(input as GenerateInput))
  }
  const named: GenerateInput[] = []
  for (const [at, { generator, name, options }] of systems.entries()) {
    const settings = { generator, options: checkOptions(generator, options, at), seed }
    const fits = (system: string) =>
      !named.some((other) => other.system === system) &&
      (!taken.has(system) || isDeepStrictEqual(taken.get(system), settings))
    if (name && !fits(name)) {
      const message = `The name "${name}" is taken by a system with other settings.`
      throw new ParaPanelError('conflict', message, [{ path: `systems.${at}.name`, message }])
    }
    // A system that has been renamed is known by its settings.
    const begun = [generator, ...taken.keys()].find((system) => taken.has(system) && fits(system))
    let system = name ?? begun ?? generator
    for (let number = 2; !fits(system); number++) system = `${generator}-${number}`
    named.push({ ...settings, system })
  }
  return named
}

/** Stored settings lack the options that their generator has gained since. */
export function withDefaults({ generator, options, seed }: SystemSettings): SystemSettings {
  const known = generators.find(({ name }) => name === generator)
  return { generator, options: known?.options.safeParse(asStored(known, options)).data ?? options, seed }
}

/** The options with their defaults, as they will read after being stored as JSON. */
export function checkOptions(name: string, options: unknown, at: number): Record<string, unknown> {
  const generator = findGenerator(name)
  try {
    return JSON.parse(JSON.stringify(parseInput(generator.options, options)))
  } catch (error) {
    if (!(error instanceof ParaPanelError)) throw error
    const fields = error.fields.map(({ path, message }) => ({ path: `systems.${at}.options.${path}`, message }))
    throw new ParaPanelError('invalid', `Options of ${name}: ${error.message}`, fields)
  }
}
