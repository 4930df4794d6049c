import PgBoss from 'pg-boss'
import { databaseUrl, db } from '../../db/client'
import { Pool, withConnection } from '../../db/connect'
import { lockSchema } from '../../db/migrate'
import { log } from '../../log'

const QUEUE = 'run-steps'

/** Steps of one batch that wait in the queue at once. With few, a long batch holds up no other. */
const WINDOW = 2

export interface StepQueue {
  /** Moves the next steps of every batch into the queue, and those again whose lease has ended. */
  dispatch(): Promise<void>
  /** The id of the next step, if any. */
  take(): Promise<number | undefined>
  close(): Promise<void>
}

/** pg-boss gets a schema of its own, unless the role may neither create nor use one. Its tables then go beside ours. */
async function chooseSchema(): Promise<{ schema: string; exists: boolean }> {
  const [{ usable, creatable, ours }] = await db().$queryRaw<
    { usable: boolean | null; creatable: boolean; ours: string }[]
  >`
    SELECT has_schema_privilege(to_regnamespace('pgboss')::oid, 'USAGE') AS usable,
      has_database_privilege(current_database(), 'CREATE') AS creatable, current_schema()::text AS ours`
  return (usable ?? creatable) ? { schema: 'pgboss', exists: usable === true } : { schema: ours, exists: true }
}

/** Under a lock, since two workers that create the queue at the same moment would deadlock. */
function createQueue(schema: string): Promise<void> {
  return withConnection(databaseUrl(), async (client) => {
    const boss = new PgBoss({ db: { executeSql: (text, values) => client.query(text, values) }, schema })
    await client.query('BEGIN')
    await lockSchema(client)
    await boss.createQueue(QUEUE, { name: QUEUE, policy: 'short', retryLimit: 0 })
    await client.query('COMMIT')
  })
}

/**
 * pg-boss orders the steps and hands each to one worker. Whether a step is done is known to the steps' own table alone,
 * because pg-boss notices a dead worker only when its job expires, and its tables are not part of a backup.
 */
export async function openQueue(leaseMs: number): Promise<StepQueue> {
  const { schema, exists } = await chooseSchema()
  const pool = new Pool(databaseUrl(), { max: 2 })
  // Postgres asks for the right to create schemas even where IF NOT EXISTS leaves nothing to do.
  const executeSql = (text: string, values: unknown[]) =>
    pool.query(exists ? text.replace(`CREATE SCHEMA IF NOT EXISTS ${schema}`, '') : text, values)
  const boss = new PgBoss({ db: { executeSql }, schema, schedule: false })
  boss.on('error', (err) => log.warn({ err }, 'The job queue reported an error'))
  const close = async () => {
    await boss.stop({ graceful: false })
    await pool.end()
  }
  try {
    await boss.start()
    await createQueue(schema)
  } catch (error) {
    await close()
    throw error
  }

  return {
    close,
    async dispatch() {
      const now = new Date()
      const steps = await db().$queryRaw<{ id: number; urgent: boolean }[]>`
        UPDATE "BatchStep" s SET state = 'queued', "leasedUntil" = ${new Date(now.getTime() + leaseMs)}
        FROM "BatchPart" p WHERE p.id = s."partId" AND s.id IN (
          SELECT id FROM "BatchStep" WHERE (state = 'waiting' OR "leasedUntil" < ${now}) AND id = ANY(ARRAY(
            SELECT step.id FROM "Batch" r JOIN "BatchPart" part ON part."batchId" = r.id JOIN "BatchStep" step ON step."partId" = part.id
            WHERE r.status = 'running' AND step.state IN ('queued', 'working') AND step."leasedUntil" < ${now}
            UNION ALL
            SELECT next.id FROM "Batch" r, LATERAL (
              SELECT step.id FROM "BatchPart" part, LATERAL (
                SELECT id, rank FROM "BatchStep" WHERE "partId" = part.id AND state = 'waiting' ORDER BY rank, id LIMIT ${WINDOW}
              ) AS step WHERE part."batchId" = r.id ORDER BY part.urgent DESC, step.rank, step.id
              LIMIT greatest(0, ${WINDOW} - (
                SELECT count(*) FROM "BatchPart" part JOIN "BatchStep" step ON step."partId" = part.id
                WHERE part."batchId" = r.id AND step.state = 'queued'
              ))
            ) AS next WHERE r.status = 'running'
          )) FOR UPDATE SKIP LOCKED
        ) RETURNING s.id, p.urgent`
      for (const { id, urgent } of steps.sort((a, b) => a.id - b.id)) {
        await boss.send(QUEUE, { id }, { singletonKey: String(id), priority: urgent ? 1 : 0 })
      }
    },
    async take() {
      const [job] = await boss.fetch<{ id: number }>(QUEUE)
      if (job) await boss.deleteJob(QUEUE, job.id)
      return job?.data.id
    },
  }
}
