// Writes a synthetic GC4 archive, whose records are all on one line, and reads it back while watching the memory.
import { spawnSync } from 'node:child_process'
import { createWriteStream } from 'node:fs'
import { mkdtemp, rm, stat } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { Command } from 'commander'
import { pack } from 'tar-stream'
import { seededRandom } from '@/core/random'
import { readTexts } from '@/lib/formats/read-texts'
import { wholeNumber } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'

const MB = 2 ** 20
const RECORD_BYTES = 4096
const DAMAGED_EVERY = 10_000
const WORDS = `die Brücke über den Kanal bleibt bis Ende Mai gesperrt und Autofahrer geht\\'s "Umleitung" {Stadt} Straße.\\n`

/** Records of equal size, so that the archive's header can state the total. Every ten thousandth is cut short. */
function* records(count: number): Generator<Buffer> {
  const [random, words] = [seededRandom('gc4'), WORDS.split(' ')]
  const word = () => words[Math.floor(random() * words.length)]
  const paragraphs = Array.from({ length: 5000 }, () => Array.from({ length: 60 }, word).join(' '))
  for (let number = 1; number <= count; number++) {
    const text = Array.from({ length: 7 }, () => paragraphs[Math.floor(random() * paragraphs.length)]).join(' ')
    const record = Buffer.alloc(RECORD_BYTES, ' ')
    record.write(
      `{'url': 'https://blatt.example.de/${number}', 'digest': 'sha1:${number}', 'length': ${text.length}, ` +
        `'source_domain': 'blatt.example.de', 'language': 'de', 'language_score': 0.99, 'raw_content': '${text}`,
    )
    if (number % DAMAGED_EVERY !== 0) record.write("'}", RECORD_BYTES - 2)
    yield record
  }
}

async function writeArchive(file: string, count: number): Promise<void> {
  const archive = pack()
  const entry = archive.entry({ name: 'de_head_0000.txt', size: count * RECORD_BYTES })
  await Promise.all([
    pipeline(Readable.from(records(count)), entry).then(() => archive.finalize()),
    pipeline(archive, createGzip({ level: 1 }), createWriteStream(file)),
  ])
}

async function readArchive(file: string, count: number): Promise<void> {
  const started = process.cpuUsage()
  const peaks = [0, 0, 0, 0]
  let [read, damaged] = [0, 0]
  for await (const _text of readTexts(file, { onBroken: () => damaged++ })) {
    const quarter = Math.floor((4 * read++) / count)
    if (read % 100 === 0) peaks[quarter] = Math.max(peaks[quarter], process.memoryUsage.rss())
  }
  const { user, system } = process.cpuUsage(started)
  await print(
    `Read ${read} articles and left out ${damaged}, in ${((user + system) / 1e6).toFixed(1)} s of processor time.`,
  )
  await print(`Most memory in each quarter: ${peaks.map((peak) => Math.round(peak / MB)).join(', ')} MB.`)
  if (damaged !== Math.floor(count / DAMAGED_EVERY) || read + damaged !== count) process.exitCode = 1
}

await new Command('npx tsx scripts/dev/bench/gc4.ts')
  .option('--megabytes <n>', 'the size of the line', wholeNumber(1), 1024)
  .option('--read <archive>', 'only read an archive of that size')
  .action(async ({ megabytes, read }: { megabytes: number; read?: string }) => {
    const count = (megabytes * MB) / RECORD_BYTES
    if (read) return readArchive(read, count)
    const folder = await mkdtemp(path.join(os.tmpdir(), 'parapanel-gc4-'))
    try {
      const file = path.join(folder, 'gc4.tar.gz')
      await writeArchive(file, count)
      await print(
        `${count} synthetic records, ${megabytes} MB on one line, packed to ${Math.round((await stat(file)).size / MB)} MB.`,
      )
      // A new process, so that what writing took does not count.
      const again = [...process.execArgv, import.meta.filename, '--megabytes', String(megabytes), '--read', file]
      process.exitCode = spawnSync(process.execPath, again, { stdio: 'inherit' }).status ?? 1
    } finally {
      await rm(folder, { recursive: true })
    }
  })
  .parseAsync()
