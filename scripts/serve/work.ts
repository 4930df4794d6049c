import { ParaPanelError } from '@/inference/error'
import { withConnection } from '@/lib/db/connect'
import { appliedMigrations, knownMigrations, pendingMigrations } from '@/lib/db/migrate'
import { settings } from '@/lib/settings'
import { supervise } from './supervise'
import { untilStopped } from './until-stopped'

/** Runs a worker until told to stop. It leaves migrating to the server, whose pages depend on the schema. */
export async function work(device: string): Promise<void> {
  const applied = await withConnection(settings().databaseUrl ?? '', appliedMigrations)
  if (pendingMigrations(applied, knownMigrations()).length > 0) {
    throw new ParaPanelError(
      'conflict',
      'The database is not ready for this version. Start `parapanel serve` of the same version on it first.',
    )
  }
  const stopped = untilStopped()
  const worker = supervise('worker', [device])
  const announced = worker.ready.then(() => console.log('The worker is waiting for batches. Ctrl-C stops it.'))
  await Promise.race([announced.then(() => stopped), stopped]).finally(worker.stop)
}
