import pg from 'pg'
import PgBoss from 'pg-boss'
import { databaseUrl, db } from '../../db/client'
import { connectionOptions } from '../../db/connect'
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

/**
 * pg-boss orders the steps and hands each to one worker. Whether a step is done is known to the steps' own table alone,
 * because pg-boss notices a dead worker only when its job expires, and its tables are not part of a backup.
 */
export async function openQueue(leaseMs: number): Promise<StepQueue> {
  const pool = new pg.Pool({ ...connectionOptions(databaseUrl()), max: 2 })
  // The query in progress fails with the same error.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
  const boss = new PgBoss({ db: { executeSql: (text, values) => pool.query(text, values) }, schedule: false })
  boss.on('error', (err) => log.warn({ err }, 'The job queue reported an error'))
  const close = async () => {
    await boss.stop({ graceful: false })
    await pool.end()
  }
  try {
    await boss.start()
    await boss.createQueue(QUEUE, { name: QUEUE, policy: 'short', retryLimit: 0 })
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
