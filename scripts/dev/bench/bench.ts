import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { jsonOption, wholeNumber } from '../../cli/terminal/options'
import { print, printJson } from '../../cli/terminal/output'
import { inform } from '../../cli/terminal/progress'
import { formatTable } from '../../cli/terminal/table'
import type { Benchmark } from './benchmark'
import { benchmarks } from './list'
import { runSide, type Measurement } from './run-side'
import { Samples } from './samples'

interface Flags {
  size?: number
  threads: number
  rounds: number
  texts?: string
  peer: boolean
  cpu?: boolean
  scaling?: boolean
  list?: boolean
  json?: boolean
}

/** The fastest round: other work on the machine can only have slowed the rest. */
const best = (rounds: Measurement[]) => rounds.toSorted((a, b) => a.seconds - b.seconds).at(0)

async function measure(benchmark: Benchmark, size: number, flags: Flags) {
  inform(`${benchmark.name}: ${benchmark.description}`)
  const context = { size, threads: flags.threads, folder: await mkdtemp(path.join(os.tmpdir(), 'parapanel-bench-')) }
  try {
    const input = await benchmark.input({ ...context, samples: new Samples(flags.texts) })
    await writeFile(path.join(context.folder, 'job.json'), JSON.stringify({ input, context }))
    const rounds = { ours: [] as Measurement[], peer: [] as Measurement[] }
    const timed = (side: Measurement) => (flags.cpu ? { ...side, seconds: side.cpuSeconds } : side)
    for (let round = 0; round < flags.rounds; round++) {
      rounds.ours.push(timed(await runSide('ours', benchmark, context)))
      if (flags.peer) rounds.peer.push(timed(await runSide('peer', benchmark, context)))
    }
    const [ours, peer] = [best(rounds.ours)!, best(rounds.peer)]
    return {
      name: benchmark.name,
      size,
      unit: benchmark.unit,
      seconds: ours.seconds,
      peakMegabytes: ours.peakMegabytes,
      peer: peer && { name: benchmark.peer.name, seconds: peer.seconds, peakMegabytes: peer.peakMegabytes },
      speedup: peer && peer.seconds / ours.seconds,
      target: benchmark.target,
      results: peer && benchmark.compare(ours.result, peer.result),
      remark: await benchmark.remark?.(context),
    }
  } finally {
    await rm(context.folder, { recursive: true })
  }
}

type Row = Awaited<ReturnType<typeof measure>>

const report = (rows: Row[]) =>
  formatTable(rows, [
    { header: 'benchmark', value: ({ name }) => name },
    { header: 'size', value: ({ size, unit }) => `${size.toLocaleString('en')} ${unit}` },
    { header: 'seconds', value: ({ seconds }) => seconds, digits: 3 },
    { header: "peer's", value: ({ peer }) => peer?.seconds, digits: 3 },
    { header: 'times as fast', value: ({ speedup }) => speedup, digits: 2 },
    { header: 'target', value: ({ target }) => target, digits: 1 },
    { header: 'peak MB', value: ({ peakMegabytes }) => peakMegabytes },
    { header: "peer's", value: ({ peer }) => peer?.peakMegabytes, digits: 0 },
    { header: 'results', value: ({ results }) => results && `${results.agree ? '' : 'DIFFER: '}${results.summary}` },
    { header: 'peer', value: ({ peer }) => peer?.name },
  ])

function findBenchmark(name: string): Benchmark {
  const found = benchmarks.find((benchmark) => benchmark.name === name)
  if (found) return found
  throw new ParaPanelError('invalid', `There is no benchmark "${name}". --list shows them.`)
}

async function run(names: string[], flags: Flags): Promise<void> {
  if (flags.list) return print(benchmarks.map(({ name, description }) => `${name}: ${description}`).join('\n'))
  const rows: Row[] = []
  for (const benchmark of names.length > 0 ? names.map(findBenchmark) : benchmarks) {
    const size = flags.size ?? benchmark.size
    try {
      rows.push(await measure(benchmark, size, flags))
      if (flags.scaling) rows.push(await measure(benchmark, 10 * size, { ...flags, peer: false }))
    } catch (error) {
      if (!(error instanceof ParaPanelError)) throw error
      inform(`${benchmark.name}: ${error.message}`)
      process.exitCode = 1
    }
  }
  const machine = `${os.cpus()[0]?.model}, ${flags.threads} threads, Node ${process.version}`
  const remarks = rows.flatMap(({ name, remark }) => (remark ? `${name}: ${remark}\n` : [])).join('')
  await (flags.json ? printJson({ machine, benchmarks: rows }) : print(`${report(rows)}\n\n${remarks}${machine}`))
  if (rows.some(({ results }) => results?.agree === false)) process.exitCode = 1
}

const program = new Command('npm run bench --')
  .description('Runs ParaPanel and a Python peer in turn, on the same input and threads.')
  .argument('[names...]', 'the benchmarks to run (default: all)')
  .option('--list', 'list the benchmarks')
  .option('--size <n>', "the size of the input, in the benchmark's own unit", wholeNumber(1))
  .option('--threads <n>', 'threads for each side', wholeNumber(1), os.availableParallelism())
  .option('--rounds <n>', 'run each side this often, and report its fastest round', wholeNumber(1), 1)
  .option('--texts <file>', 'articles to take the input from')
  .option('--no-peer', 'run only our side')
  .option('--cpu', 'count processor time instead of the clock, as on a busy machine')
  .option('--scaling', 'also run our side on ten times the input')
  .addOption(jsonOption())
  .action(run)

await program.parseAsync().catch((error) => {
  if (!(error instanceof ParaPanelError)) throw error
  program.error(error.message, { exitCode: 2 })
})
