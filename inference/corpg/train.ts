import { existsSync } from 'node:fs'
import { copyFile, rename, rm } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { Models } from '../models/models'
import type { Checkpoint } from '../onnx/checkpoint/checkpoint'
import { readDataset, readDocuments, type DatasetDocument } from './dataset'
import { inOwnFolder, readRecordFile, replaceFile, requireSame, writeRecordFile } from './files'
import { runTrainer, type TrainerRequest, type Update } from './run-trainer'
import { validate, validationSchema } from './validate'
import { configOf, writeExamples, writeModelFiles, type Design } from './write-job'

export interface TrainRequest extends Design, Omit<TrainerRequest, 'onUpdate'> {
  data: string
  folder: string
  /** The checkpoint that `preset.base` names. */
  base: Checkpoint
  /** The model of the stage before. */
  from?: Checkpoint
  /** In documents. By default an epoch. */
  validateEvery?: number
  /** Lends models for one validation. In between, the trainer has the device's memory to itself. */
  withModels<Result>(work: (models: Models) => Promise<Result>): Promise<Result>
  onUpdate?(update: Update, total: number): void
  onValidating?(done: number, total: number): void
  onRound?(round: Round, best: boolean): void
  onWarning?(message: string): void
}

const number = z.number()
const roundSchema = z.object({
  /** Documents trained on so far, over all epochs. */
  seen: number,
  drills: number,
  correction: number,
  /** Per target token, since the round before. */
  loss: number.nullable(),
  ...validationSchema.shape,
})
export type Round = z.output<typeof roundSchema>

const recordSchema = z.object({
  format: z.literal('parapanel-corpg-training-1'),
  /** A run resumes only under the same. */
  settings: z.record(z.string(), z.unknown()),
  documents: number,
  rounds: z.array(roundSchema),
  /** By device, and for validation. */
  seconds: z.record(z.string(), number),
})
export type TrainingRecord = z.output<typeof recordSchema>

/** Section 4.4 selects by COH. Of equals, the later has learnt more. */
export const bestRound = (rounds: Round[]): Round =>
  rounds.reduce((best, round) => ((round.coh ?? 0) >= (best.coh ?? 0) - 1e-9 ? round : best))

const RECORD = 'training.json'
/** The latest weights, the optimiser's state and the examples. Only resuming needs them. */
const WORK = 'training'

/** A share of unknown tokens that stray names and symbols do not reach. */
const MANY_UNKNOWN = 0.02

/** Writes what the trainer reads, unless the folder holds a finished run, or one of other settings. */
async function setUp(request: TrainRequest): Promise<TrainingRecord> {
  const { data, folder, base, from, preset, variant, epsilon, diversity, seed, onWarning } = request
  const [work, draft] = [path.join(folder, WORK), path.join(folder, 'examples.part')]
  const config = configOf(base, await readDataset(data), request)
  const earlier = await readRecordFile(path.join(folder, RECORD), recordSchema)
  try {
    const written = await writeExamples(draft, data, base, config.eos_token_id, preset.stage === 'sentences')
    const { documents, tooLong, unknownShare, digest } = written
    const recipe = { ...preset.recipe, diversity, seed, stage: preset.stage }
    const settings = {
      variant,
      epsilon,
      sizes: preset.sizes,
      base: base.revision,
      from: from?.revision,
      ...recipe,
      data: digest,
    }
    const record = earlier ?? { format: 'parapanel-corpg-training-1', settings, documents, rounds: [], seconds: {} }
    requireSame(folder, record.settings, settings)
    const seen = record.rounds.at(-1)?.seen ?? 0
    if (seen >= preset.epochs * documents) return record
    if (seen > 0 && !existsSync(path.join(work, 'checkpoint.pt'))) {
      throw new ParaPanelError('conflict', `${folder} has lost its checkpoint, so it cannot be trained further.`)
    }
    if (tooLong > 0) onWarning?.(`Documents left out for their length: ${tooLong}.`)
    if (unknownShare > MANY_UNKNOWN) {
      const lack = `The vocabulary of ${base.id} lacks ${Math.round(100 * unknownShare)}% of the tokens`
      onWarning?.(`${lack}, which the model can then never write. Name a model for this language with --base.`)
    }

    await writeRecordFile(path.join(folder, RECORD), record)
    for (const place of [work, folder]) await writeModelFiles(place, base, config)
    await writeRecordFile(path.join(work, 'recipe.json'), {
      ...recipe,
      ...preset.aids,
      start_from: preset.sizes ? null : base.folder,
      continue_from: from?.folder,
    })
    await rename(draft, path.join(work, 'examples.jsonl'))
    return record
  } finally {
    await rm(draft, { force: true })
  }
}

/** Trains and validates in turns. `folder` always holds the best model so far, and the same request resumes. */
export async function train(request: TrainRequest): Promise<TrainingRecord> {
  const { data, folder, signal } = request
  await readDataset(data)
  const heldOut: DatasetDocument[] = []
  for await (const document of readDocuments(data, 'validation')) heldOut.push(document)
  if (heldOut.length === 0) throw new ParaPanelError('invalid', `${data} holds no document for validation.`)

  return inOwnFolder(folder, RECORD, async () => {
    const record = await setUp(request)
    const { rounds, seconds, documents } = record
    const work = path.join(folder, WORK)
    const total = Math.ceil(request.preset.epochs * documents)
    const every = request.validateEvery ?? (request.preset.stage === 'order' ? total : documents)
    const save = () => writeRecordFile(path.join(folder, RECORD), record)

    for (let seen = rounds.at(-1)?.seen ?? 0; seen < total;) {
      const losses: number[] = []
      const onUpdate = (update: Update) => {
        losses.push(update.loss)
        seconds[update.device] = (seconds[update.device] ?? 0) + update.seconds
        request.onUpdate?.(update, total)
      }
      const until = Math.min(total, (Math.floor(seen / every) + 1) * every)
      seen = await runTrainer(work, until, { ...request, onUpdate }).finally(save)

      const started = performance.now()
      const scores = await request.withModels((models) =>
        validate(models, { folder: work, stage: request.preset.stage }, heldOut, (done) => {
          signal?.throwIfAborted()
          request.onValidating?.(done, heldOut.length)
        }),
      )
      seconds.validation = (seconds.validation ?? 0) + (performance.now() - started) / 1000
      const loss = losses.length > 0 ? losses.reduce((sum, value) => sum + value) / losses.length : null
      const round = { seen, ...request.preset.aids, loss, ...scores }
      rounds.push(round)
      const best = bestRound(rounds) === round
      const weights = 'model.safetensors'
      if (best) await replaceFile(path.join(folder, weights), (part) => copyFile(path.join(work, weights), part))
      await save()
      request.onRound?.(round, best)
    }
    return record
  })
}
