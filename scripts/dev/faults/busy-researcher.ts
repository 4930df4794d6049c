import { setTimeout } from 'node:timers/promises'
import { withConnection } from '@/lib/db/connect'
import { NOTHING_HIDDEN } from '@/lib/operations/clean-up'
import { HttpError } from '../testing/call-json'
import type { Researcher } from '../testing/researcher'
import { waitFor, type TestServer } from '../testing/server'
import { syntheticOutputs } from '../testing/synthetic-pairs'

export interface Interruptions {
  /** How many of each kind of request a kill broke off. */
  imports: number
  launches: number
  deletions: number
  /** Those of them that showed a part of their work. */
  halfDone: number
  /** Rows that belong to nothing, once the server has had time to clean up. */
  litter: number
}

const SOURCES = 600
const SYSTEMS = [
  ['one', 'two'],
  ['one', 'two', 'three'],
]

const LITTER = `SELECT (
  (SELECT count(*) FROM "Dataset" WHERE "hiddenFrom" < ${NOTHING_HIDDEN}) +
  (SELECT count(*) FROM "System" WHERE "hiddenFrom" < ${NOTHING_HIDDEN}) +
  (SELECT count(*) FROM "Unit" u JOIN "Study" s ON s.id = u."studyId" WHERE s.status = 'draft') +
  (SELECT count(*) FROM "Screen" c JOIN "Study" s ON s.id = c."studyId" WHERE s.status = 'draft') +
  (SELECT count(*) FROM "Project" p WHERE NOT EXISTS (SELECT FROM "Membership" WHERE "projectId" = p.id)) +
  (SELECT count(*) FROM "Pair" p WHERE NOT EXISTS (SELECT FROM "Output" WHERE "pairId" = p.id)
    AND NOT EXISTS (SELECT FROM "Unit" WHERE "pairId" = p.id)) +
  (SELECT count(*) FROM "Text" t WHERE NOT EXISTS (SELECT FROM "Pair" WHERE "sourceTextId" = t.id)
    AND NOT EXISTS (SELECT FROM "Pair" WHERE "outputTextId" = t.id))
)::int AS litter`

/** All that the project shows of its size, or "gone". It asks until the server answers. */
const sizeOf = (researcher: Researcher): Promise<string> =>
  waitFor('the project to be shown', async () => {
    try {
      const datasets = await researcher.call<{ items: { sources: number; outputs: number }[] }>('/datasets')
      const studies = await researcher.call<{ items: { seats: number }[] }>('/studies')
      const seats = studies.items.reduce((sum, study) => sum + study.seats, 0)
      return JSON.stringify([datasets.items.map(({ sources, outputs }) => [sources, outputs]), seats])
    } catch (error) {
      return error instanceof HttpError && error.status === 404 ? 'gone' : undefined
    }
  })

/** Imports, launches and deletes in one new project after another, until `finish` is called. */
export function startBusyResearcher(server: TestServer, owner: Researcher) {
  const seen = { imports: 0, launches: 0, deletions: 0, halfDone: 0 }
  const files = [syntheticOutputs(SOURCES, SYSTEMS[0], 12), syntheticOutputs(2 * SOURCES, SYSTEMS[1], 12)]
  let finishing = false

  async function round(): Promise<void> {
    const researcher = await owner.inNewProject('Passing')
    /** After a failure, the project must look as it did before, or as `after`. */
    async function attempt<Reply>(kind: keyof typeof seen, after: unknown, work: () => Promise<Reply>): Promise<Reply> {
      const before = await sizeOf(researcher)
      const whole = typeof after === 'string' ? after : JSON.stringify(after)
      try {
        const reply = await work()
        if ((await sizeOf(researcher)) !== whole) seen.halfDone++
        return reply
      } catch (error) {
        seen[kind]++
        if (![before, whole].includes(await sizeOf(researcher))) seen.halfDone++
        throw error
      }
    }
    async function upload(file: Buffer): Promise<string> {
      const { id, batchId } = await researcher.call<{ id: string; batchId: string }>('/datasets?file=a.csv', file)
      await researcher.call(`/batches/${batchId}/cancel`, {})
      return id
    }
    const [small, large] = [[[SOURCES, 2 * SOURCES]], [[2 * SOURCES, 6 * SOURCES]]]
    await attempt('imports', [small, 0], () => upload(files[0]))
    const datasetId = await attempt('imports', [large, 0], () => upload(files[1]))
    const design = { ratersPerItem: 3, sample: { size: 2 * SOURCES }, practice: [], practiceToPass: 0 }
    const { id } = await researcher.call<{ id: string }>('/studies', { datasetId, protocol: 'document', design })
    // Each source has three screens with an output alone and one with all outputs.
    const seats = 2 * SOURCES * 4 * design.ratersPerItem
    await attempt('launches', [large, seats], () => researcher.call(`/studies/${id}/launch`, {}))
    await researcher.call(`/studies/${id}/status`, { status: 'closed' }, 'PUT')
    await attempt('deletions', [[], seats], () => researcher.call(`/datasets/${datasetId}`, {}, 'DELETE'))
    await attempt('deletions', 'gone', () => researcher.call('', { confirm: 'Passing' }, 'DELETE'))
  }

  const working = (async () => {
    while (!finishing) await round().catch(() => setTimeout(200))
  })()
  const query = (sql: string) => withConnection(server.databaseUrl, (client) => client.query(sql))

  return {
    /** Waits until an operation of this kind is under way, and has got somewhere. */
    async untilDoing(kind: 'corpora' | 'launch' | 'projectDeletion'): Promise<void> {
      // A lease lasts ten seconds, and a restart takes longer than two, so this is no operation of a killed process.
      const sql = `SELECT FROM "Operation" WHERE kind = '${kind}' AND done > 0 AND label NOT LIKE 'Cleaning%'
        AND "leasedUntil" > (now() AT TIME ZONE 'UTC') + interval '8 seconds'`
      await waitFor(`an operation of the kind ${kind}`, async () => (await query(sql)).rowCount)
    },

    async finish(): Promise<Interruptions> {
      finishing = true
      await working
      await waitFor('the clean-up', async () => (await query('SELECT FROM "Operation"')).rowCount === 0)
      return { ...seen, litter: (await query(LITTER)).rows[0].litter }
    },

    abandon: () => void (finishing = true),
  }
}
