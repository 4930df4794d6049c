import path from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { inform } from '../../../cli/terminal/progress'
import { callJson, send } from '../../testing/call-json'
import { startDurableServer } from '../../testing/durable-server'
import { Researcher } from '../../testing/researcher'
import type { DatabaseKind } from '../../testing/scratch-database'
import { beginAll, SimulatedRater } from '../../testing/simulated-rater'
import { syntheticOutputs, syntheticPairs } from '../../testing/synthetic-pairs'
import { backUp, beside, milliseconds, type Beside } from './beside-raters'

const SYSTEMS = ['north', 'south', 'east', 'west']
/** With 20,000 sources, this makes a file of just over 50 MB. */
const WORDS = 48
const CROWD = 1000
/** How long to watch what goes on by itself after a request: scoring, and the database's maintenance. */
const AFTERWARDS_MS = 15_000

export type WaitRow = Pick<Beside, 'ms'> & Partial<Beside> & { database: string; job: string }

async function largeDraft(researcher: Researcher, datasetId: string, size: number): Promise<string> {
  const body = { datasetId, protocol: 'document', design: { sample: { size } } }
  return `/studies/${(await researcher.call<{ id: string }>('/studies', body)).id}`
}

/** Lets a crowd join by the open link at once. It throws unless everyone gets a first screen. */
async function joinAtOnce(url: string, researcher: Researcher, datasetId: string): Promise<void> {
  const { studyId } = await researcher.launch(datasetId, 1)
  const { link } = await researcher.call<{ link: string }>(`/studies/${studyId}/open-link`, { enabled: true }, 'PUT')
  const headers = { authorization: `Bearer ${link.split('/').at(-1)}` }
  await Promise.all(
    Array.from({ length: CROWD }, async (_, person) => {
      const { token } = await callJson<{ token: string }>(`${url}/api/v1/rate/join`, headers, {
        participant: `p${person}`,
      })
      if (!(await new SimulatedRater(url, token).begin()).hasScreen) throw new Error('Someone got no first screen')
    }),
  )
}

/** Does a researcher's heaviest jobs in one project, while a rater in another submits five times a second. */
export async function measureWaits(database: DatabaseKind, sources: number): Promise<WaitRow[]> {
  const { server, stop } = await startDurableServer(database)
  try {
    const colleague = await Researcher.setUp(server)
    const rated = await colleague.upload('rated', syntheticPairs(2000))
    await colleague.call(`/batches/${rated.batchId}/cancel`, {})
    const raters = await beginAll(server.url, (await colleague.launch(rated.id, 10)).tokens)
    const researcher = await colleague.inNewProject('Large')
    const rows: WaitRow[] = []
    async function measure<Result>(job: string, work: () => Promise<Result>): Promise<Result> {
      let result: Result | undefined
      const figures = await beside({ server, raters }, async () => (result = await work()))
      inform(
        `${database}, ${job}: ${figures.ms.toFixed(0)} ms, slowest submit ${figures.slowestSubmitMs.toFixed(0)} ms`,
      )
      rows.push({ database, job, ...figures })
      return result as Result
    }

    const file = syntheticOutputs(sources, SYSTEMS, WORDS)
    const { id, batchId } = await measure(`import ${(file.length / 1e6).toFixed(0)} MB`, () =>
      researcher.call<{ id: string; batchId: string }>('/datasets?file=large.csv', file),
    )
    await measure('scoring it, at first', () => setTimeout(AFTERWARDS_MS))
    await researcher.call(`/batches/${batchId}/cancel`, {})
    await measure('search without a hit', () => researcher.call(`/datasets/${id}/pairs?search=absent`))
    const study = await largeDraft(researcher, id, sources)
    const page = async () => text(await send(researcher.projectUrl.replace('/api/v1', '') + study, researcher.headers))
    await measure('the draft’s page', page)
    await measure('launch', () => researcher.call(`${study}/launch`, {}))
    await measure('the study’s page', page)
    await measure('backup', () => backUp(server, database))
    await measure('delete the project', () => researcher.call('', { confirm: 'Large' }, 'DELETE'))
    await measure('afterwards', () => setTimeout(AFTERWARDS_MS))
    await measure(`${CROWD} join at once`, () => joinAtOnce(server.url, colleague, rated.id))
    return rows
  } finally {
    await stop()
  }
}

/** Times the same launch in another built checkout, such as an earlier release. Nobody rates meanwhile. */
export async function measureLaunchOf(checkout: string, database: DatabaseKind, sources: number): Promise<WaitRow> {
  const command = [process.execPath, path.resolve(checkout, 'scripts/bin.js')]
  const { server, stop } = await startDurableServer(database, { command, args: ['--no-worker'] })
  try {
    const researcher = await Researcher.setUp(server)
    const { id } = await researcher.call<{ id: string }>(
      '/datasets?file=large.csv',
      syntheticOutputs(sources, SYSTEMS, WORDS),
    )
    const study = await largeDraft(researcher, id, sources)
    await setTimeout(AFTERWARDS_MS)
    const ms = await milliseconds(() => researcher.call(`${study}/launch`, {}))
    return { database, job: `launch alone, in ${checkout}`, ms }
  } finally {
    await stop()
  }
}
