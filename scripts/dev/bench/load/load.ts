import os from 'node:os'
import { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { wholeNumber } from '../../../cli/terminal/options'
import { print } from '../../../cli/terminal/output'
import { inform } from '../../../cli/terminal/progress'
import { formatTable } from '../../../cli/terminal/table'
import { databaseOption } from '../../testing/database-option'
import type { DatabaseKind } from '../../testing/scratch-database'
import { syntheticPairs } from '../../testing/synthetic-pairs'
import { drive, type Pace } from './drive'
import { measureGrowth } from './growth'
import { startLabelStudio } from './label-studio'
import { startParaPanel } from './parapanel'
import { startPearmut } from './pearmut'
import type { Platform } from './platform'
import { measureLaunchOf, measureWaits } from './waits'

async function measure(platform: Platform, pace: Pace) {
  inform(`${platform.name}: ${platform.raters.length} raters for ${pace.seconds} s`)
  const timing = await drive(platform.raters, pace)
  if (timing.firstError) inform(`The first error: ${timing.firstError}`)
  const { answers, overfull } = await platform.stored()
  return { name: platform.name, ...timing, missing: timing.answers - answers, overfull }
}

const printTimings = (rows: Awaited<ReturnType<typeof measure>>[]) =>
  print(
    formatTable(rows, [
      { header: 'platform', value: ({ name }) => name },
      { header: 'answers a second', value: ({ perSecond }) => perSecond, digits: 1 },
      { header: 'median ms', value: ({ medianMs }) => medianMs, digits: 0 },
      { header: '95th percentile', value: ({ p95Ms }) => p95Ms, digits: 0 },
      { header: 'slowest', value: ({ slowestMs }) => slowestMs, digits: 0 },
      { header: 'errors', value: ({ errors }) => errors },
      { header: 'not stored', value: ({ missing }) => missing },
      { header: 'screens over k', value: ({ overfull }) => overfull },
    ]),
  )

interface Flags {
  database: DatabaseKind[]
  seconds: number
  labelStudio?: string
  pearmut?: string
}

async function throughput({ database, seconds, labelStudio, pearmut }: Flags): Promise<void> {
  const workload = { pairs: syntheticPairs(5000), raters: 50 }
  const starts: (() => Promise<Platform>)[] = database.map((kind) => () => startParaPanel(kind, workload))
  if (labelStudio) starts.push(() => startLabelStudio(labelStudio, workload))
  if (pearmut) starts.push(() => startPearmut(pearmut, workload))
  const rows = []
  for (const start of starts) {
    const platform = await start()
    rows.push(await measure(platform, { seconds, warmUpSeconds: 10 }).finally(platform.stop))
  }
  await printTimings(rows)
}

async function crowd({ database, seconds }: Flags): Promise<void> {
  const rows = []
  for (const kind of database) {
    const { researcher, ...platform } = await startParaPanel(kind, { pairs: syntheticPairs(5000), raters: 300 })
    try {
      const { batchId } = await researcher.upload('scored', syntheticPairs(300 * seconds, { words: 60, seed: 1 }))
      rows.push(await measure(platform, { seconds, thinking: [2, 6] }))
      const { status, parts } = await researcher.batch(batchId)
      inform(`Meanwhile the batch made ${parts.reduce((sum, { done }) => sum + done, 0)} scores, and is ${status}.`)
    } finally {
      await platform.stop()
    }
  }
  await printTimings(rows)
}

async function growth({ database, ratings }: Flags & { ratings: number }): Promise<void> {
  const rows = []
  for (const kind of database) rows.push(...(await measureGrowth(kind, [10_000, ratings])))
  await print(
    formatTable(rows, [
      { header: 'database', value: (row) => row.database },
      { header: 'ratings', value: (row) => row.ratings },
      { header: 'job', value: ({ job }) => job },
      { header: 'ms', value: ({ ms }) => ms, digits: 1 },
      { header: 'peak MB', value: ({ peakMegabytes }) => peakMegabytes, digits: 0 },
      { header: 'slowest submit meanwhile', value: ({ slowestSubmitMs }) => slowestSubmitMs, digits: 0 },
    ]),
  )
}

async function waits({
  database,
  sources,
  compare = [],
}: Flags & { sources: number; compare?: string[] }): Promise<void> {
  const rows = []
  for (const kind of database) {
    rows.push(...(await measureWaits(kind, sources)))
    for (const checkout of compare) rows.push(await measureLaunchOf(checkout, kind, sources))
  }
  await print(
    formatTable(rows, [
      { header: 'database', value: (row) => row.database },
      { header: 'job', value: ({ job }) => job },
      { header: 'seconds', value: ({ ms }) => ms / 1000, digits: 1 },
      { header: 'peak MB', value: ({ peakMegabytes }) => peakMegabytes, digits: 0 },
      { header: 'slowest submit, ms', value: ({ slowestSubmitMs }) => slowestSubmitMs, digits: 0 },
    ]),
  )
}

const program = new Command('npm run bench:load --')
  .description('Loads servers of its own, on loopback, with simulated raters. It runs the last build.')
  .hook('postAction', () =>
    print(`\n${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, Node ${process.version}`),
  )
const scenario = (name: string, description: string) =>
  program.command(name).description(description).addOption(databaseOption())

scenario('throughput', '50 raters who submit and get the next screen without a pause')
  .option('--seconds <n>', 'how long to measure each platform', wholeNumber(1), 20)
  .option('--label-studio <dir>', 'a Python environment with label-studio and gunicorn')
  .option('--pearmut <dir>', 'a Python environment with pearmut')
  .action(throughput)
scenario('crowd', '300 raters who answer every 2 to 6 seconds while a scoring batch runs')
  .option('--seconds <n>', 'how long to measure', wholeNumber(1), 60)
  .action(crowd)
scenario('growth', 'a study with ten thousand ratings beside one with many more')
  .option('--ratings <n>', 'the ratings of the large study', wholeNumber(1), 1_000_000)
  .action(growth)
scenario('waits', 'how long a rater waits during a large import, launch, backup and deletion, and while a crowd joins')
  .option('--sources <n>', 'the sources of the large data set, which has four systems', wholeNumber(1), 20_000)
  .option('--compare <dir...>', 'built checkouts in which to time the launch alone, such as this one and a release')
  .action(waits)

await program.parseAsync().catch((error) => {
  if (!(error instanceof ParaPanelError)) throw error
  program.error(error.message, { exitCode: 2 })
})
