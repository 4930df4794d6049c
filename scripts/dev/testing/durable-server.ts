import { startCluster, type Cluster } from './postgres-cluster'
import type { DatabaseKind } from './scratch-database'
import { startServer, type ServerOptions, type TestServer } from './server'

export interface DurableServer {
  server: TestServer
  /** None with the embedded database. */
  cluster?: Cluster
  stop(): Promise<void>
}

/** A server whose database, of either kind, is its own and syncs to disk. It lies in `dataFolder` if that is given. */
export async function startDurableServer(
  database: DatabaseKind,
  options: Pick<ServerOptions, 'args' | 'command' | 'dataFolder'> = {},
): Promise<DurableServer> {
  const cluster = database === 'postgres' ? await startCluster(options.dataFolder) : undefined
  const server = await startServer({ database, ...options, env: cluster && { DATABASE_URL: cluster.url } }).catch(
    async (error: unknown) => {
      await cluster?.remove()
      throw error
    },
  )
  return { server, cluster, stop: () => server.stop().finally(cluster?.remove) }
}
