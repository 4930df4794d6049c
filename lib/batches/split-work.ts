import { ParaPanelError } from '@/core/error'

/** Groups ids into steps of at most `count` ids and `bytes` of text. A text that is longer gets a step of its own. */
export function splitWork(rows: { id: number; bytes: number }[], most: { count: number; bytes: number }) {
  const steps: { work: number[]; size: number }[] = []
  let filled = Infinity
  for (const { id, bytes } of rows) {
    let step = steps.at(-1)
    if (!step || step.size >= most.count || filled + bytes > most.bytes) {
      steps.push((step = { work: [], size: 0 }))
      filled = 0
    }
    step.size = step.work.push(id)
    filled += bytes
  }
  return steps
}

/**
 * Runs a batch. If it throws something unforeseen, tries the inputs one at a time, so that the text that caused it
 * fails alone. Errors meant for the user, such as a missing model, concern every text and pass through.
 */
export async function isolateFailures<Input, Result>(
  inputs: Input[],
  run: (inputs: Input[]) => Promise<Result[]>,
  failed: (note: string) => Result,
  signal: AbortSignal,
): Promise<Result[]> {
  const attempt = (some: Input[]) =>
    run(some).catch((error: unknown) => {
      if (error instanceof ParaPanelError || signal.aborted) throw error
      return `Unexpected error: ${(error as Error).message}`
    })
  const together = await attempt(inputs)
  if (typeof together !== 'string') return together
  if (inputs.length === 1) return [failed(together)]
  const alone: (Result[] | string)[] = []
  for (const input of inputs) alone.push(await attempt([input]))
  // When every text fails, the fault is not in the texts.
  if (alone.every((result) => typeof result === 'string')) throw new ParaPanelError('unavailable', together)
  return alone.map((result) => (typeof result === 'string' ? failed(result) : result[0]))
}

/** Models can return what Postgres cannot store. */
export const storable = (text: string): string => text.replaceAll('\0', '').toWellFormed()

export const storableJson = (value: unknown): string | null =>
  JSON.stringify(value, (_, inner) => (typeof inner === 'string' ? storable(inner) : inner)) ?? null

/** Two workers with different copies of a model must not add to one result. */
export function requireSignature(found: string, planned: string | null): void {
  if (found === planned) return
  throw new ParaPanelError(
    'conflict',
    `The batch began with ${planned}, but a worker has ${found}. Give all workers the same model.`,
  )
}
