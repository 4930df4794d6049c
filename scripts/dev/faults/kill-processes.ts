import { setTimeout } from 'node:timers/promises'
import { seededRandom } from '@/core/random'
import { startDurableServer } from '../testing/durable-server'
import type { DatabaseKind } from '../testing/scratch-database'
import { isHealthy, waitFor } from '../testing/server'
import { startBusyResearcher, type Interruptions } from './busy-researcher'
import { startBusyStudy, type Outcome } from './busy-study'

const turns = ['web', 'worker', 'database'] as const
/** What a researcher is doing at each kill. Their number has no factor in common with that of the turns. */
const moments = ['corpora', 'corpora', 'launch', 'corpora', 'projectDeletion'] as const

/**
 * Sends SIGKILL to the web server, the worker and the database in turn, while raters submit, a batch runs, and a
 * researcher imports, launches and deletes.
 */
export async function killProcesses(
  database: DatabaseKind,
  kills: number,
  report: (line: string) => void = () => {},
): Promise<Outcome & Interruptions> {
  const { server, cluster, stop } = await startDurableServer(database)
  const random = seededRandom('kills')
  let study, researcher
  try {
    // The raters must not run out of screens while a kill waits for its moment.
    study = await startBusyStudy(server, Math.max(3000, 500 * kills))
    researcher = startBusyResearcher(server, study.researcher)
    for (let kill = 0; kill < kills; kill++) {
      await study.untilBusy()
      const role = turns[kill % turns.length]
      if (role !== 'worker') await researcher.untilDoing(moments[kill % moments.length])
      await setTimeout(random() * 300)
      const began = performance.now()
      if (role === 'database' && cluster) {
        await cluster.kill()
        await cluster.start()
      } else {
        const killed = server.pid(role)
        process.kill(killed, 'SIGKILL')
        await waitFor(`a new ${role} process`, () => server.pid(role) !== killed)
      }
      await waitFor('health', () => isHealthy(server.url))
      report(
        `${database}, kill ${kill + 1}: the ${role} process was back after ${((performance.now() - began) / 1000).toFixed(1)} s`,
      )
    }
    await study.untilBusy()
    const interruptions = await researcher.finish()
    return { ...(await study.finish()), ...interruptions }
  } finally {
    study?.abandon()
    researcher?.abandon()
    await stop()
  }
}
