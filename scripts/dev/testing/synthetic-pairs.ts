import { seededRandom } from '@/core/random'
import type { TextPair } from '@/inference/metrics/metric'

const vocabulary = `the a council museum river bridge opened closed after before storm winter market town people said
  new old plan cost million workers school train station north south early late during repair vote city`.split(/\s+/)

/** Distinct pairs of meaningless texts, for runs in which only their number and length matter. */
export function syntheticPairs(count: number, { words = 20, seed = 0 } = {}): TextPair[] {
  const random = seededRandom('synthetic pairs', seed)
  const word = () => vocabulary[Math.floor(random() * vocabulary.length)]
  return Array.from({ length: count }, (_, index) => {
    const source = Array.from({ length: words }, word)
    const output = source.map((kept) => (random() < 0.4 ? word() : kept))
    return { source: `Note ${index}: ${source.join(' ')}.`, output: `In note ${index}, ${output.join(' ')}.` }
  })
}

/** A CSV file in which every system has an output for every source. */
export function syntheticOutputs(sources: number, systems: string[], words: number): Buffer {
  const lines = syntheticPairs(sources, { words }).flatMap(({ source, output }, item) =>
    systems.map((system) => `${item},${system},${source},"${system} says: ${output}"\n`),
  )
  return Buffer.from(`item,system,source,output\n${lines.join('')}`)
}
