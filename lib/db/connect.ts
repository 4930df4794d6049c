import pg from 'pg'
import { ParaPanelError } from '@/core/error'

/**
 * Dates are stored in UTC without a zone, so a server's own zone must not take part in any conversion. And on tables
 * that have just grown, Postgres would spend longer compiling a query than running it.
 */
export const connectionOptions = (url: string): pg.ClientConfig => ({
  connectionString: url,
  options: '-c timezone=UTC -c jit=off',
  application_name: 'parapanel',
  keepAlive: true,
})

/** Runs `work` on a connection of its own. Failing to connect gives one line that holds no password. */
export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({ ...connectionOptions(url), connectionTimeoutMillis: 10_000 })
  // The query in progress fails with the same error.
  client.on('error', () => {})
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ECONNREFUSED' ? 'nothing is listening there' : error.message || error.code
    const place = `${client.host}:${client.port}/${client.database}`
    throw new ParaPanelError('unavailable', `Cannot reach the database at ${place}: ${cause}.`)
  })
  try {
    return await work(client)
  } finally {
    await client.end()
  }
}
