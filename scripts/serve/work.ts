import { databaseUrl } from '@/lib/db/client'
import { requireCurrentSchema } from '@/lib/db/migrate'
import { supervise } from './supervise'
import { untilStopped } from './until-stopped'

/** Runs a worker until told to stop. */
export async function work(device: string): Promise<void> {
  await requireCurrentSchema(databaseUrl())
  const stopped = untilStopped()
  const worker = supervise('worker', [device])
  const announced = worker.ready.then(() => console.log('The worker is waiting for batches. Ctrl-C stops it.'))
  await Promise.race([announced.then(() => stopped), stopped]).finally(worker.stop)
}
