import { ParaPanelError } from '@/core/error'
import { metrics } from '@/inference/metrics/list'
import { openScoring, type PairScores, type Scoring } from '@/inference/metrics/score-pairs'
import { readAlignedPairs } from '@/lib/formats/read-aligned'
import { readPairs, type PairRecord } from '@/lib/formats/read-pairs'
import { streamCsv } from '@/lib/formats/write-csv'
import { metricRequests } from './metric-requests'
import type { SharedOptions } from './options'
import { print, write } from './output'
import { startProgress, warn } from './progress'
import { pairTable, ScoreWarnings, systemTable } from './score-tables'
import { spool, type Spool } from './spool'
import { withModels } from './with-models'

export interface ScoreFlags extends SharedOptions {
  metrics?: string[]
  model?: Record<string, string>
  option?: Record<string, string>
  source?: string
  lowerTokenized?: boolean
  pairs?: boolean
  encoding?: string
  csv?: boolean
}

type Pair = Pick<PairRecord, 'item' | 'system' | 'source' | 'output'>
type Chunks = AsyncIterable<(Pair & PairScores)[]>

/** Enough for a model to batch by length, and few enough to show progress. */
const PAIRS_PER_CHUNK = 512
const MOST_PAIRS_LISTED = 20
const MOST_ITEMS_COMPARED = 10_000

async function* readInput(files: string[], { source, column, encoding }: ScoreFlags): AsyncGenerator<Pair> {
  if (!source && files.length > 1) {
    throw new ParaPanelError(
      'invalid',
      'Give one file of pairs, or name the sources of several output files with --source.',
    )
  }
  const options = { columns: column, encoding, onWarning: warn }
  const records = source ? readAlignedPairs(source, files, options) : readPairs(files[0], options)
  // Null once the item has been reported.
  const sources = new Map<string, string | null>()
  let reported = 0
  for await (const { file, line, ...pair } of records) {
    const first = sources.get(pair.item)
    if (first === undefined && sources.size < MOST_ITEMS_COMPARED) sources.set(pair.item, pair.source)
    if (first && first !== pair.source && reported++ < 5) {
      warn(`${file}, line ${line}: item ${pair.item} had another source before. Each row is scored against its own.`)
      sources.set(pair.item, null)
    }
    yield { item: pair.item, system: pair.system, source: pair.source, output: pair.output }
  }
}

async function* scoreChunks(input: Spool<Pair>, scoring: Scoring): Chunks {
  const progress = startProgress('Scoring', input.count)
  const warnings = new ScoreWarnings()
  let done = 0
  for await (const chunk of input.chunks()) {
    const scored = await scoring.score(chunk)
    warnings.add(scored)
    yield scored
    progress.update((done += chunk.length))
  }
  progress.finish()
  warnings.report()
}

async function printJsonStream(chunks: Chunks, scoring: Scoring): Promise<void> {
  // Nothing is written until the first chunk is scored, which is when a wrong model or device shows.
  let before = `{"signatures":${JSON.stringify(scoring.signatures)},\n"pairs":[\n`
  for await (const chunk of chunks) {
    await write(before + chunk.map((pair) => JSON.stringify(pair)).join(',\n'))
    before = ',\n'
  }
  await print(`\n],\n"systems":${JSON.stringify(scoring.systems())}}`)
}

async function printCsv(chunks: Chunks, names: string[]): Promise<void> {
  async function* rows() {
    for await (const chunk of chunks) {
      for (const { item, system, scores } of chunk) yield [item, system, ...names.map((name) => scores[name])]
    }
  }
  for await (const text of streamCsv(['item', 'system', ...names], rows())) await write(text)
}

async function printTables(chunks: Chunks, scoring: Scoring, listPairs: boolean): Promise<void> {
  const listed: (Pair & PairScores)[] = []
  for await (const chunk of chunks) if (listPairs) listed.push(...chunk)
  if (listPairs) await print(`${pairTable(listed, scoring.metrics)}\n`)
  await print(`${systemTable(scoring.systems(), scoring.metrics)}\n\n${Object.values(scoring.signatures).join('\n')}`)
}

export async function runScore(files: string[], flags: ScoreFlags): Promise<void> {
  const names = flags.metrics ?? metrics.filter(({ needs }) => needs === 'nothing').map(({ name }) => name)
  const requests = metricRequests(names, flags)
  const input = await spool(readInput(files, flags), PAIRS_PER_CHUNK)
  try {
    await withModels(flags.device, async (models) => {
      const scoring = await openScoring(requests, { lang: flags.lang, lowerTokenized: flags.lowerTokenized, models })
      const chunks = scoreChunks(input, scoring)
      if (flags.json) await printJsonStream(chunks, scoring)
      else if (flags.csv) await printCsv(chunks, names)
      else await printTables(chunks, scoring, flags.pairs ?? input.count <= MOST_PAIRS_LISTED)
    })
  } finally {
    await input.close()
  }
}
