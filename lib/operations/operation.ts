import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { ParaPanelError } from '@/core/error'
import { db, transaction, type Tx } from '../db/client'
import type { Operation as OperationRow } from '../db/generated/client'
import { log } from '../log'
import { singleton } from '../singleton'
import { withTightHeap } from '../tight-heap'
import { cleanUp, type Progress } from './clean-up'

export type OperationSpec = Pick<OperationRow, 'kind' | 'targetId' | 'projectId' | 'userId' | 'label'>

/** What the work of an operation is handed. */
export interface Operation extends Progress {
  /** Removes what the operation has hidden. A deletion calls this; after a failure it happens by itself. */
  removeHidden(): Promise<void>
}

/** How long after its last sign of life an operation counts as dead. */
const LEASE_MS = 10_000
const POLL_MS = 200

/** The holders that this process knows to be alive, however late their leases are renewed. */
const living = singleton('operations', () => new Set<string>())

const leaseEnd = (): Date => new Date(Date.now() + LEASE_MS)

/** Does `work` as the holder of an operation's row. The row stays if `work` throws, for a later clean-up. */
async function hold<Result>(
  { kind, targetId }: OperationSpec,
  holder: string,
  work: (operation: Operation) => Promise<Result>,
): Promise<Result> {
  const where = { kind, targetId, holder }
  const progress: { done: number; total?: number } = { done: 0 }
  const renew = (tx: Tx) => tx.operation.updateMany({ where, data: { ...progress, leasedUntil: leaseEnd() } })
  const operation: Operation = {
    step: (work) =>
      transaction(async (tx) => {
        // Postgres keeps the plans by which it checks foreign keys. One that was made while a table was small reads the
        // whole table for every new row, so an operation that fills the table would take quadratic time.
        await tx.$executeRaw`DISCARD PLANS`
        if ((await renew(tx)).count > 0) return work(tx)
        throw new ParaPanelError(
          'conflict',
          'This was stopped: the project is gone, or the server stalled. Nothing was changed.',
        )
      }),
    expect: (total) => void Object.assign(progress, { done: 0, total }),
    advance: (amount) => void (progress.done += amount),
    removeHidden: () => cleanUp[kind](operation, targetId),
  }
  living.add(holder)
  // If the database is out of reach, the next step reports that.
  const heartbeat = setInterval(() => void renew(db()).catch(() => {}), LEASE_MS / 4)
  try {
    const result = await withTightHeap(() => work(operation))
    await db().operation.deleteMany({ where })
    return result
  } finally {
    clearInterval(heartbeat)
    living.delete(holder)
  }
}

/** Cleans up after the operations whose process has died, or only after those on one target. */
export async function cleanUpDeadOperations(only?: Pick<OperationSpec, 'kind' | 'targetId'>): Promise<void> {
  const dead = () => ({ leasedUntil: { lt: new Date() }, holder: { notIn: [...living] } })
  for (const row of await db().operation.findMany({ where: { ...only, ...dead() } })) {
    const { kind, targetId } = row
    const data = { holder: randomUUID(), leasedUntil: leaseEnd(), label: 'Cleaning up after an interruption' }
    const { count } = await db().operation.updateMany({ where: { kind, targetId, ...dead() }, data })
    if (count > 0) await hold(row, data.holder, (operation) => operation.removeHidden())
  }
}

/**
 * Runs long work in short steps, so that it holds up nobody. The work hides what it writes, and reveals it in its last
 * step. What it still hides when it fails, or when its process dies, is removed. It waits for its turn at the target.
 */
export async function runOperation<Result>(
  spec: OperationSpec,
  work: (operation: Operation) => Promise<Result>,
): Promise<Result> {
  const { kind, targetId } = spec
  const holder = randomUUID()
  const claim = () =>
    db().operation.createMany({ data: { ...spec, holder, leasedUntil: leaseEnd() }, skipDuplicates: true })
  while ((await claim()).count === 0) {
    await cleanUpDeadOperations({ kind, targetId })
    await sleep(POLL_MS)
  }
  return hold(spec, holder, work).catch(async (error: unknown) => {
    await hold(spec, holder, (operation) => operation.removeHidden()).catch((err: unknown) =>
      log.warn({ err, kind }, 'A failed operation will be cleaned up later'),
    )
    throw error
  })
}
