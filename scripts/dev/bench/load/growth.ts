import { median } from 'simple-statistics'
import { inform } from '../../../cli/terminal/progress'
import { startDurableServer } from '../../testing/durable-server'
import { Researcher } from '../../testing/researcher'
import type { DatabaseKind } from '../../testing/scratch-database'
import { beginAll } from '../../testing/simulated-rater'
import { syntheticPairs } from '../../testing/synthetic-pairs'
import { backUp, beside, milliseconds } from './beside-raters'
import { fillStudy } from './fill-study'
import { criteria, RATERS_PER_ITEM } from './platform'

const OPEN_SCREENS = 2000

export interface GrowthRow {
  database: DatabaseKind
  ratings: number
  job: string
  ms: number
  peakMegabytes?: number
  slowestSubmitMs?: number
}

async function startStudy(database: DatabaseKind, ratings: number, stops: (() => Promise<void>)[]) {
  inform(`${database}: storing ${ratings.toLocaleString('en')} simulated ratings`)
  const { server, stop } = await startDurableServer(database, { args: ['--no-worker'] })
  stops.push(stop)
  const researcher = await Researcher.setUp(server)
  const rated = Math.ceil(ratings / RATERS_PER_ITEM / criteria.length)
  const dataset = await researcher.upload('pairs', syntheticPairs(rated + OPEN_SCREENS))
  const { studyId, tokens } = await researcher.launch(dataset.id, 50)
  await fillStudy(server.databaseUrl, rated)
  const raters = await beginAll(server.url, tokens)
  return {
    ratings,
    server,
    researcher,
    raters,
    dataset: `/datasets/${dataset.id}`,
    study: `/studies/${studyId}`,
    times: [] as number[],
  }
}

type Study = Awaited<ReturnType<typeof startStudy>>

async function measureReading(running: Study, database: DatabaseKind) {
  const { server, researcher, dataset, study, ratings } = running
  const get = (page: string) => () => researcher.call(page)
  async function exportRatings(): Promise<void> {
    let lines = 0
    for await (const chunk of await researcher.download(`${study}/exports/ratings.csv`))
      lines += String(chunk).split('\n').length - 1
    if (lines <= ratings) throw new Error(`The export has only ${lines} lines`)
  }
  const jobs = {
    'a page of pairs': get(`${dataset}/pairs?offset=1000`),
    'the progress': get(`${study}/progress`),
    'a page of raters': get(`${study}/raters`),
    'export of all ratings': exportRatings,
    backup: () => backUp(server, database),
    'means and agreement': get(`${study}/results?correlate=false`),
  }
  const rows = []
  for (const [job, work] of Object.entries(jobs)) {
    const { ms, peakMegabytes, slowestSubmitMs } = await beside(running, work)
    rows.push({ job, ms, peakMegabytes, slowestSubmitMs })
    const figures = `${ms.toFixed(0)} ms, ${peakMegabytes.toFixed(0)} MB, slowest submit ${slowestSubmitMs.toFixed(0)} ms`
    inform(`${ratings.toLocaleString('en')} ratings, ${job}: ${figures}`)
  }
  return rows
}

/** Runs a small and a large study side by side. Their raters take turns, so that other load on the machine hits both. */
export async function measureGrowth(database: DatabaseKind, sizes: number[]) {
  const stops: (() => Promise<void>)[] = []
  try {
    const studies = []
    for (const ratings of sizes) studies.push(await startStudy(database, ratings, stops))
    for (let turn = 0; turn < 1000; turn++) {
      for (const { raters, times } of studies) times.push(await milliseconds(() => raters[turn % raters.length].rate()))
    }
    const rows: GrowthRow[] = []
    for (const study of studies) {
      // The first half warms the servers up.
      const submit = { job: 'submit and get next', ms: median(study.times.slice(500)) }
      inform(`${study.ratings.toLocaleString('en')} ratings, ${submit.job}: ${submit.ms.toFixed(2)} ms`)
      rows.push(
        ...[submit, ...(await measureReading(study, database))].map((row) => ({
          database,
          ratings: study.ratings,
          ...row,
        })),
      )
    }
    return rows
  } finally {
    for (const stop of stops) await stop()
  }
}
