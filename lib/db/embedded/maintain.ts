import { setTimeout as sleep } from 'node:timers/promises'
import { log } from '../../log'
import type { Backend } from './backend'

/** Keeps checkpoints away for half a minute, while the files are copied. All clients share the session and its settings. */
export const POSTPONE_CHECKPOINTS = `
  SELECT set_config('parapanel.next_checkpoint', (now() + interval '30 seconds')::text, false)`

/**
 * Does what Postgres's background processes would, for PGlite has none. Each statement takes a turn of its own, so
 * that raters wait for one table at most.
 */
export async function maintain(backend: Backend): Promise<void> {
  await backend.run('SELECT pg_stat_force_next_flush()')
  // The thresholds are those of autovacuum, but capped: a vacuum reads the pages that changed since the last one, so
  // frequent ones are short.
  const due = await backend.run(`
    SELECT command || relid::regclass
    FROM pg_stat_user_tables,
      LATERAL (SELECT greatest(reltuples, 0) AS size, age(relfrozenxid) FROM pg_class WHERE oid = relid AND relkind = 'r') AS class,
      LATERAL (VALUES
        ('VACUUM ', n_dead_tup > least(50 + 0.2 * size, 50000) OR n_ins_since_vacuum > least(1000 + 0.2 * size, 20000)
          OR age > 200000000),
        ('ANALYZE ', n_mod_since_analyze > 50 + 0.1 * size)
      ) AS work(command, needed)
    WHERE needed ORDER BY command DESC`)
  for (const statement of due) {
    const began = performance.now()
    await backend.run(statement)
    // A statement blocks this process, which hears of its clients' requests only in a pause.
    await sleep(Math.min(performance.now() - began, 250))
  }
}

/** Writes all changes to the tables' files and discards the log of them, unless that has been postponed. */
export async function checkpoint(backend: Backend): Promise<void> {
  const postponed = await backend.run(
    `SELECT 1 WHERE current_setting('parapanel.next_checkpoint', true)::timestamptz > now()`,
  )
  if (postponed.length === 0) await backend.run('CHECKPOINT')
}

/** Maintains the database until the result is called. */
export function keepMaintained(backend: Backend): () => void {
  const every = (seconds: number, work: () => Promise<unknown>) => {
    const run = () => work().catch((error: unknown) => log.error({ err: error }, 'Database maintenance failed'))
    const timer: NodeJS.Timeout = setTimeout(() => void run().then(() => timer.refresh()), seconds * 1000)
    return timer
  }
  const timers = [every(5, () => maintain(backend)), every(60, () => checkpoint(backend))]
  return () => timers.forEach(clearTimeout)
}
