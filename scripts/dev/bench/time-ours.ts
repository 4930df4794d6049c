import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { benchmarks } from './list'
import type { Measurement } from './run-side'

// On Linux, maxRSS starts at the size of the parent process.
const peakKilobytes = () =>
  existsSync('/proc/self/status')
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? process.resourceUsage().maxRSS)
    : process.resourceUsage().maxRSS

const [name, folder] = process.argv.slice(2)
const { input, context } = JSON.parse(readFileSync(path.join(folder, 'job.json'), 'utf8'))
const work = await benchmarks.find((benchmark) => benchmark.name === name)!.load(input, context)
const [started, used] = [performance.now(), process.cpuUsage()]
const result = await work()
const { user, system } = process.cpuUsage(used)
const measured: Measurement = {
  seconds: (performance.now() - started) / 1000,
  cpuSeconds: (user + system) / 1e6,
  peakMegabytes: peakKilobytes() / 1024,
  result,
}
writeFileSync(path.join(folder, 'measured.json'), JSON.stringify(measured))
// Loaded models may hold threads open.
process.exit(0)
