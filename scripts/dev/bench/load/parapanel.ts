import { withConnection } from '@/lib/db/connect'
import { auditRatings } from '../../testing/audit-ratings'
import { startDurableServer } from '../../testing/durable-server'
import { Researcher } from '../../testing/researcher'
import type { DatabaseKind } from '../../testing/scratch-database'
import { waitFor } from '../../testing/server'
import { beginAll } from '../../testing/simulated-rater'
import type { Platform, Workload } from './platform'

/** ParaPanel as `serve` runs it, with a launched study and an idle worker. */
export async function startParaPanel(
  database: DatabaseKind,
  { pairs, raters: count }: Workload,
): Promise<Platform & { researcher: Researcher }> {
  const { server, stop } = await startDurableServer(database)
  try {
    const researcher = await Researcher.setUp(server)
    const { id, batchId } = await researcher.upload('rated', pairs)
    const { tokens } = await researcher.launch(id, count)
    await waitFor('the scores of the upload', async () => (await researcher.batch(batchId)).status !== 'running')
    await withConnection(server.databaseUrl, (client) => client.query('ANALYZE'))
    const raters = await beginAll(server.url, tokens)
    return {
      name: `ParaPanel, ${database}`,
      researcher,
      raters: raters.map((rater) => () => rater.rate()),
      async stored() {
        const { stored, lost, overfull } = await auditRatings(
          server.databaseUrl,
          raters.flatMap(({ acknowledged }) => acknowledged),
        )
        return { answers: stored - lost, overfull }
      },
      stop,
    }
  } catch (error) {
    await stop()
    throw error
  }
}
