import { setTimeout } from 'node:timers/promises'
import { withConnection } from '@/lib/db/connect'
import { auditRatings, type Audit } from '../testing/audit-ratings'
import { Researcher } from '../testing/researcher'
import { waitFor, type TestServer } from '../testing/server'
import { beginAll } from '../testing/simulated-rater'
import { syntheticPairs } from '../testing/synthetic-pairs'

export interface Outcome extends Audit {
  acknowledged: number
  /** Requests that failed, and were sent again. */
  failures: number
  batches: number
  /** Batches that failed, or that lack a score. */
  brokenBatches: number
}

const RATERS = 10

/** A study in which raters submit, and a project in which a batch runs, until `finish` is called. */
export async function startBusyStudy(server: TestServer, sources: number) {
  const researcher = await Researcher.setUp(server)
  const first = await researcher.upload('rated', syntheticPairs(sources))
  const raters = await beginAll(server.url, (await researcher.launch(first.id, RATERS)).tokens)
  const batches = [first.batchId]
  const acknowledged = () => raters.flatMap((rater) => rater.acknowledged)
  let failures = 0
  let finishing = false
  let abandoned = false

  for (const rater of raters) {
    void (async () => {
      for (let more = true; more && !abandoned && (!finishing || rater.isWaiting); await setTimeout(500)) {
        more = await rater.rate().catch(() => Boolean(++failures))
      }
    })()
  }

  /** A batch may have to wait out the leases of dead workers. */
  async function brokenBatches(): Promise<number> {
    let broken = 0
    for (const id of batches) {
      await waitFor('a batch to end', async () => (await researcher.batch(id)).status !== 'running')
      const { status, parts, datasetId } = await researcher.batch(id)
      const unscored = `SELECT FROM "DatasetScorer" d JOIN "System" y USING ("datasetId") JOIN "Output" o ON o."systemId" = y.id
        WHERE d."datasetId" = $1 AND NOT EXISTS (SELECT FROM "Score" s WHERE s."scorerId" = d."scorerId" AND s."pairId" = o."pairId")`
      const { rowCount } = await withConnection(server.databaseUrl, (client) => client.query(unscored, [datasetId]))
      if (status !== 'done' || rowCount || parts.some(({ done, total }) => done !== total)) broken++
    }
    return broken
  }

  return {
    researcher,
    failures: () => failures,

    /** Waits until the server takes ratings, and starts another batch if the last one has ended. */
    async untilBusy(): Promise<void> {
      const before = acknowledged().length
      await waitFor('ratings to be accepted', () => acknowledged().length >= before + RATERS)
      if ((await researcher.batch(batches[batches.length - 1])).status === 'running') return
      const pairs = syntheticPairs(500, { words: 60, seed: batches.length })
      batches.push((await researcher.upload(`scored-${batches.length}`, pairs)).batchId)
    },

    async finish(): Promise<Outcome> {
      finishing = true
      await waitFor('the last answers', () => raters.every((rater) => !rater.isWaiting))
      const broken = await brokenBatches()
      const audit = await auditRatings(server.databaseUrl, acknowledged())
      return { acknowledged: acknowledged().length, failures, ...audit, batches: batches.length, brokenBatches: broken }
    },

    abandon: () => void (abandoned = true),
  }
}

export const isUnharmed = ({ lost, doubled, overfull, brokenBatches }: Outcome): boolean =>
  lost + doubled + overfull + brokenBatches === 0
