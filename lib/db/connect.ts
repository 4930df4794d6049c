import pg from 'pg'
import { ParaPanelError } from '@/core/error'
import { addressesToTry, mayRefuseMode, offersNoTls } from './ssl-mode'

/**
 * Dates are stored in UTC without a zone, so a server's own zone must not take part in any conversion. And on tables
 * that have just grown, Postgres would spend longer compiling a query than running it. These are set by a query, since
 * PgBouncer refuses them at sign-in. It carries the zone along to whichever connection it lends us.
 */
const SET_UP = `SELECT set_config('timezone', 'UTC', false), set_config('jit', 'off', false), pg_backend_pid() AS pid`

type OnClient = (error: Error | undefined, client: pg.PoolClient | undefined, release: () => void) => void

/** Connections to a Postgres server, or to a pooler such as PgBouncer before it. */
export class Pool extends pg.Pool {
  /** Whether a connection is known to stay with one server process, as named statements need. */
  keepsStatements = false
  private readonly addresses: string[]

  constructor(url: string, options: pg.PoolConfig) {
    const addresses = addressesToTry(url)
    super({ ...options, connectionString: addresses[0], application_name: 'parapanel', keepAlive: true })
    this.addresses = addresses
    const declared = /[?&]pgbouncer=(true|false)\b/.exec(url)?.[1]
    this.options.onConnect = async (client) => {
      // Unheard, a connection that the database drops would end the process. Its query fails with the same error.
      client.on('error', () => {})
      const { rows } = await client.query<{ pid: number }>(SET_UP)
      // A pooler makes up the process id that it announces at sign-in. The embedded database announces none.
      const { processID } = client as { processID?: number | null }
      this.keepsStatements = declared ? declared === 'false' : !processID || processID === rows[0].pid
    }
    this.on('error', () => {})
  }

  override connect(): Promise<pg.PoolClient>
  override connect(callback: OnClient): void
  override connect(callback?: OnClient): Promise<pg.PoolClient> | void {
    if (!callback) return this.connectEitherWay()
    this.connectEitherWay().then(
      (client) => callback(undefined, client, client.release),
      (error: Error) => callback(error, undefined, () => {}),
    )
  }

  /** Where `sslmode` leaves the choice open, tries with and without TLS, and stays with the way that worked. */
  private async connectEitherWay(): Promise<pg.PoolClient> {
    const first = this.options.connectionString
    try {
      return await super.connect()
    } catch (error) {
      const second = this.addresses.find((address) => address !== first)
      if (!second || !mayRefuseMode(error)) throw error
      this.options.connectionString = second
      return super.connect().catch((later: unknown) => {
        this.options.connectionString = this.addresses[0]
        throw offersNoTls(later) ? error : later
      })
    }
  }
}

/** Runs `work` on a connection of its own. Failing to connect gives one line that holds no password. */
export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const pool = new Pool(url, { max: 1, connectionTimeoutMillis: 10_000 })
  const client = await pool.connect().catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ECONNREFUSED' ? 'nothing is listening there' : error.message || error.code
    const { host, port, database } = new pg.Client(url.replace(/(?<=[?&])ssl\w*=[^&]*/g, ''))
    throw new ParaPanelError('unavailable', `Cannot reach the database at ${host}:${port}/${database}: ${cause}.`)
  })
  try {
    return await work(client)
  } finally {
    // This waits until the connection has closed, which ending the pool does not.
    await client.end()
    client.release(true)
  }
}
