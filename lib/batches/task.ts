import type { Models } from '@/inference/models/models'
import type { DatasetRef } from '../corpora/find-dataset'
import type { Tx } from '../db/client'

export interface TaskContext {
  /** The data set that the batch writes to. */
  dataset: DatasetRef
  batchId: string
  /** The signature that `plan` returned, for `perform` to check against its own. It is null during `plan`. */
  signature: string | null
  models: Models
  /** Fires when the batch is cancelled or the worker stops. `models` already stop when it does. */
  signal: AbortSignal
  /** Adds a sentence to the part's report, as `notices`, unless the step gives a report of its own. */
  onNotice?(notice: string): void
}

export interface Outcome {
  /**
   * Writes the result, in the transaction that ends the step. Without `finished`, it runs once at most, however often
   * the step was performed, and not at all after a cancellation.
   */
  save?(tx: Tx): Promise<unknown>
  /** How many units `save` writes. With this, it also runs for a step that was stopped, and must bear being repeated. */
  finished?: number
  /** What stopped the step half way. It is handled as if thrown, once the finished units are saved. */
  interruption?: Error
  /** Texts that could not be handled. They do not fail the part. */
  failures?: { item: string; note: string }[]
  /** Plain JSON for the batch's page. It replaces the part's earlier report. */
  report?: object
}

export interface PlannedSteps<Work> extends Outcome {
  /** `size` is how many of the task's units, such as texts or pairs, the step handles. */
  steps: { work: Work; size: number }[]
  /** Units that need no work, since their results are already there. */
  reused?: number
  signature?: string
}

/**
 * One kind of work. Its `Input` and `Work` are plain JSON. Either method may run twice, or on two workers at once,
 * so only `save` may write, except what is too much for one short transaction and
 * harmless if written twice. A `ParaPanelError` fails the part with that message; after any other error the step is
 * tried again.
 */
export interface Task<Input = unknown, Work = unknown> {
  name: string
  /** What its progress counts, in the plural. */
  unit: string
  /** Splits what is still missing into steps of a few seconds. A retry plans again. */
  plan(input: Input, context: TaskContext): Promise<PlannedSteps<Work>>
  perform(input: Input, work: Work, context: TaskContext): Promise<Outcome>
}

/** A part of a batch: one task with its input. The batch's page shows a line of progress for each part. */
export interface PartSpec {
  task: string
  label: string
  input: object
  /** For work that takes seconds and that someone is waiting for. */
  urgent?: boolean
}
