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

/** Refuses to go on where a worker has another revision of a model than the one the batch began with, as results would mix. */
export function requireSignature(found: string, planned: string | null): void {
  if (found === planned) return
  throw new ParaPanelError(
    'conflict',
    `The batch began with ${planned}, but a worker has ${found}. Give all workers the same model.`,
  )
}
