import { appendFile, readFile } from 'node:fs/promises'
import { readPairs, type Readers, type Reading } from '@/inference/metrics/meaning/readings'
import type { TextPair } from '@/inference/metrics/metric'
import type { Models } from '@/inference/models/models'
import { inform } from '../../cli/terminal/progress'

const AT_ONCE = 32

/** The models' readings of some pairs. Each is appended to `file`, so that a second run starts where the first stopped. */
export async function keptReadings(pairs: TextPair[], readers: Readers, models: Models, file: string) {
  const keyOf = ({ source, output }: TextPair) =>
    JSON.stringify([readers.nli, readers.embedder, readers.encoder, readers.layer, source, output])
  const lines = (await readFile(file, { encoding: 'utf8', flag: 'a+' })).split('\n').filter(Boolean)
  const known = new Map(lines.map((line) => JSON.parse(line) as [string, Reading]))
  const missing = [...new Map(pairs.map((pair) => [keyOf(pair), pair])).values()]
    .filter((pair) => !known.has(keyOf(pair)))
    .sort((a, b) => a.source.length + a.output.length - b.source.length - b.output.length)
  while (missing.length > 0) {
    inform(`${missing.length} pairs are still to be read.`)
    const part = missing.splice(0, AT_ONCE)
    for (const [i, reading] of (await readPairs(part, readers, models)).entries()) {
      if (!reading) throw new Error(`This pair is too long: ${part[i].source}`)
      known.set(keyOf(part[i]), reading)
      await appendFile(file, `${JSON.stringify([keyOf(part[i]), reading])}\n`)
    }
  }
  return pairs.map((pair) => known.get(keyOf(pair))!)
}
