import { Prisma, transaction, type Tx } from '../db/client'

/** Runs `work` in a transaction of its own, which must be short: on the embedded database, raters wait for it. */
export type Step = <Result>(work: (tx: Tx) => Promise<Result>) => Promise<Result>

const STEP_MS = 100
const MOST_ROWS = 5000

/**
 * Repeats a step until it returns false. `size` says how many rows it should take. That follows the time which the
 * last step took, because one row may be a short sentence or may have a hundred ratings hanging from it. It stays at
 * `least` or more, since a distant database makes every step slow, however small.
 */
export async function inSteps(
  step: Step,
  work: (tx: Tx, size: number) => Promise<boolean>,
  least = 100,
): Promise<void> {
  for (let size = least, more = true; more;) {
    more = await step(async (tx) => {
      const began = performance.now()
      const result = await work(tx, size)
      const fitting = (size * STEP_MS) / (performance.now() - began)
      size = Math.max(least, Math.ceil(Math.min(fitting, 2 * size, MOST_ROWS)))
      return result
    })
  }
}

/** The same outside an operation: for a long read, or for work that may stop after any step. */
export function inShortTransactions(work: (tx: Tx, size: number) => Promise<boolean>): Promise<void> {
  const step: Step = (timed) =>
    transaction(async (tx) => {
      // The first statement waits for the database, and that wait must not count as the step's time.
      await tx.$executeRaw`SELECT`
      return timed(tx)
    })
  return inSteps(step, work)
}

/** Hands a list to `write`, a part in each step. */
export async function writeInSteps<Row>(
  step: Step,
  rows: Row[],
  write: (tx: Tx, part: Row[]) => Promise<unknown>,
): Promise<void> {
  let from = 0
  await inSteps(step, async (tx, size) => {
    await write(tx, rows.slice(from, (from += size)))
    return from < rows.length
  })
}

/**
 * Deletes the rows of a table that meet a condition, with all that cascades from them. `order` names the columns of
 * an index that serves the condition, which keeps each step from reading the whole table.
 */
export function deleteInSteps(
  step: Step,
  { table, where, order, least }: { table: Prisma.ModelName; where: Prisma.Sql; order: string; least?: number },
  onDeleted?: (rows: number) => void,
): Promise<void> {
  const name = Prisma.raw(`"${table}"`)
  return inSteps(
    step,
    async (tx, size) => {
      const deleted = await tx.$executeRaw`
      DELETE FROM ${name} WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM ${name} WHERE ${where} ORDER BY ${Prisma.raw(order)} LIMIT ${size} FOR UPDATE))`
      onDeleted?.(deleted)
      return deleted > 0
    },
    least,
  )
}
