import { log } from '../../log'
import type { Backend } from './backend'

/**
 * Does what Postgres's background processes would, for PGlite has none. Each statement takes a turn of its own, so
 * that raters wait for one table at most.
 */
export async function maintain(backend: Backend): Promise<void> {
  await backend.run('SELECT pg_stat_force_next_flush()')
  // The thresholds are those of autovacuum.
  const due = await backend.run(`
    SELECT CASE WHEN n_dead_tup > 50 + 0.2 * size OR n_ins_since_vacuum > 1000 + 0.2 * size OR age > 200000000
      THEN 'VACUUM (ANALYZE) ' ELSE 'ANALYZE ' END || relid::regclass
    FROM pg_stat_user_tables,
      LATERAL (SELECT greatest(reltuples, 0) AS size, age(relfrozenxid) FROM pg_class WHERE oid = relid AND relkind = 'r') AS class
    WHERE n_mod_since_analyze > 50 + 0.1 * size OR n_dead_tup > 50 + 0.2 * size OR age > 200000000`)
  for (const statement of due) await backend.run(statement)
}

/** Maintains the database until the result is called. */
export function keepMaintained(backend: Backend): () => void {
  const every = (seconds: number, work: () => Promise<unknown>) => {
    const run = () => work().catch((error: unknown) => log.error({ err: error }, 'Database maintenance failed'))
    const timer: NodeJS.Timeout = setTimeout(() => void run().then(() => timer.refresh()), seconds * 1000)
    return timer
  }
  const timers = [every(5, () => maintain(backend)), every(60, () => backend.run('CHECKPOINT'))]
  return () => timers.forEach(clearTimeout)
}
