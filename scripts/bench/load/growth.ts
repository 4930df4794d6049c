import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { median } from 'simple-statistics'
import { writeBackup } from '@/lib/db/backup/write-backup'
import { inform } from '../../terminal/progress'
import { startDurableServer } from '../../testing/durable-server'
import { Researcher } from '../../testing/researcher'
import type { DatabaseKind } from '../../testing/scratch-database'
import { beginAll } from '../../testing/simulated-rater'
import { syntheticPairs } from '../../testing/synthetic-pairs'
import { fillStudy } from './fill-study'
import { criteria, RATERS_PER_ITEM } from './platform'

const OPEN_ITEMS = 2000

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** The resident memory of a process and its children. */
function megabytes(pid: number): number {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n')
  const family = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([id, parent]) => id === pid || parent === pid)
  return family.reduce((sum, [, , kilobytes]) => sum + kilobytes / 1024, 0)
}

async function startStudy(database: DatabaseKind, ratings: number, stops: (() => Promise<void>)[]) {
  inform(`${database}: storing ${ratings.toLocaleString('en')} simulated ratings`)
  const { server, stop } = await startDurableServer(database, { args: ['--no-worker'] })
  stops.push(stop)
  const researcher = await Researcher.setUp(server)
  const rated = Math.ceil(ratings / RATERS_PER_ITEM / criteria.length)
  const dataset = await researcher.upload('pairs', syntheticPairs(rated + OPEN_ITEMS))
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

async function measureReading({ server, researcher, dataset, study }: Awaited<ReturnType<typeof startStudy>>) {
  const pairsMs = await milliseconds(() => researcher.call(`${dataset}/pairs?offset=1000`))
  const progressMs = await milliseconds(() => researcher.call(`${study}/progress`))
  const ratersMs = await milliseconds(() => researcher.call(`${study}/raters`))

  let [exportMegabytes, exportedRows] = [0, -1]
  const watch = setInterval(() => (exportMegabytes = Math.max(exportMegabytes, megabytes(server.pid('web')))), 200)
  const exportMs = await milliseconds(async () => {
    for await (const chunk of await researcher.download(`${study}/exports/ratings.csv`))
      exportedRows += String(chunk).split('\n').length - 1
  }).finally(() => clearInterval(watch))
  const backupMs = await milliseconds(() => writeBackup(server.databaseUrl, path.join(server.dataFolder, 'backup.gz')))
  return { pairsMs, progressMs, ratersMs, exportedRows, exportMs, exportMegabytes, backupMs }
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
    const rows = []
    for (const study of studies) {
      // The first half warms the servers up.
      rows.push({
        database,
        ratings: study.ratings,
        submitMs: median(study.times.slice(500)),
        ...(await measureReading(study)),
      })
    }
    return rows
  } finally {
    for (const stop of stops) await stop()
  }
}
