import { setTimeout } from 'node:timers/promises'
import { seededRandom } from '@/core/random'
import { startDurableServer } from '../testing/durable-server'
import type { DatabaseKind } from '../testing/scratch-database'
import { isHealthy, waitFor } from '../testing/server'
import { startBusyStudy, type Outcome } from './busy-study'

const turns = ['web', 'worker', 'database'] as const

/** Sends SIGKILL to the web server, the worker and the database in turn, while raters submit and a batch runs. */
export async function killProcesses(
  database: DatabaseKind,
  kills: number,
  report: (line: string) => void = () => {},
): Promise<Outcome> {
  const { server, cluster, stop } = await startDurableServer(database)
  const random = seededRandom('kills')
  let study
  try {
    study = await startBusyStudy(server, 150 * kills)
    for (let kill = 0; kill < kills; kill++) {
      await study.untilBusy()
      await setTimeout(random() * 1000)
      const role = turns[kill % turns.length]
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
    return await study.finish()
  } finally {
    study?.abandon()
    await stop()
  }
}
