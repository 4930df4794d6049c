import { Command, Option } from 'commander'
import { ParaPanelError } from '@/core/error'
import { quickMetrics } from '@/inference/metrics/list'
import type { Metric } from '@/inference/metrics/metric'
import { countReferences } from '@/inference/metrics/references'
import { openScoring, type PairScores, type Scoring } from '@/inference/metrics/score-pairs'
import type { SystemScores } from '@/inference/metrics/system-tally'
import { readAlignedPairs } from '@/lib/formats/read-aligned'
import { readPairs, type PairRecord } from '@/lib/formats/read-pairs'
import { streamCsv } from '@/lib/formats/write-csv'
import { metricRequests } from './terminal/metric-requests'
import {
  assignments,
  columnOption,
  commaList,
  deviceOption,
  encodingOption,
  jsonOption,
  langOption,
  type SharedOptions,
} from './terminal/options'
import { print, write } from './terminal/output'
import { startProgress, warn, warnOnce } from './terminal/progress'
import { ScoreWarnings } from './terminal/score-warnings'
import { spool, type Spool } from './terminal/spool'
import { formatTable, type Column } from './terminal/table'
import { withModels } from './terminal/with-models'

export const command = new Command('score')
  .argument(
    '<pairs...>',
    'a file with source and output columns (- for standard input), or with --source, output files',
  )
  .option(
    '--metrics <a,b>',
    'as listed by `parapanel metrics` (default: those that need no model or server)',
    commaList,
  )
  .option('--model <metric=id>', "a metric's checkpoint, by hub name or folder (repeatable)", assignments)
  .option('--option <metric.name=value>', 'another option of a metric (repeatable)', assignments)
  .option('--source <file>', 'sources, one a line; each argument then holds the outputs of one system, line by line')
  .option('--lower-tokenized', 'score lower-cased, tokenised text, as the document-paraphrase paper does')
  .option('--pairs', 'list every pair in the table (default: only for up to 20 pairs)')
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .addOption(new Option('--csv', 'print one row per pair, which `analyze --scores` reads').conflicts('json'))
  .action(runScore)

interface ScoreFlags extends SharedOptions {
  metrics?: string[]
  model?: Record<string, string>
  option?: Record<string, string>
  source?: string
  lowerTokenized?: boolean
  pairs?: boolean
  encoding?: string
  csv?: boolean
}

type Pair = Pick<PairRecord, 'item' | 'system' | 'source' | 'output' | 'references' | 'columns'>
type ScoredPair = Pair & PairScores
type Chunks = AsyncIterable<ScoredPair[]>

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
    const { item, system, source, output, references, columns } = pair
    yield { item, system, source, output, references, columns }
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

const scoreColumns = (metrics: Metric[]): Column<Pick<PairScores, 'scores'>>[] =>
  metrics.map(({ name, more, range }) => ({
    header: `${name} ${more === 'higher' ? '↑' : '↓'}`,
    value: ({ scores }) => scores[name],
    digits: range[1] !== null && range[1] <= 2 ? 4 : 2,
  }))

function pairTable(pairs: ScoredPair[], metrics: Metric[]): string {
  const notes = (pair: ScoredPair) => [...new Set(Object.values(pair.notes))].join(' ')
  return formatTable<ScoredPair>(pairs, [
    { header: 'item', value: ({ item }) => item, maxWidth: 24 },
    { header: 'system', value: ({ system }) => system, maxWidth: 24 },
    ...scoreColumns(metrics),
    ...(pairs.some(notes) ? [{ header: 'notes', value: notes, maxWidth: 120 }] : []),
  ])
}

/** Systems by metrics, with a line that says what the arrows point to. */
function systemTable(systems: SystemScores[], metrics: Metric[]): string {
  const flagColumns = (['empty', 'copy'] as const)
    .filter((flag) => systems.some(({ flags }) => flags[flag] > 0))
    .map((flag) => ({ header: flag, value: ({ flags }: SystemScores) => flags[flag] }))
  const table = formatTable<SystemScores>(systems, [
    { header: 'system', value: ({ system }) => system, maxWidth: 40 },
    { header: 'n', value: ({ n }) => n },
    ...scoreColumns(metrics),
    ...flagColumns,
  ])
  const measured = [...new Set(metrics.map(({ measures }) => measures))]
  return `${table}\n\nArrows point to more ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(measured)}.`
}

async function printTables(chunks: Chunks, scoring: Scoring, listPairs: boolean): Promise<void> {
  const listed: ScoredPair[] = []
  for await (const chunk of chunks) if (listPairs) listed.push(...chunk)
  if (listPairs) await print(`${pairTable(listed, scoring.metrics)}\n`)
  await print(`${systemTable(scoring.systems(), scoring.metrics)}\n\n${Object.values(scoring.signatures).join('\n')}`)
}

async function runScore(files: string[], flags: ScoreFlags): Promise<void> {
  const asked = flags.metrics && metricRequests(flags.metrics, flags)
  let referenceCount: number | 'var' | undefined
  async function* counted(): AsyncGenerator<Pair> {
    for await (const pair of readInput(files, flags)) {
      referenceCount = countReferences(referenceCount, pair)
      yield pair
    }
  }
  const input = await spool(counted(), PAIRS_PER_CHUNK)
  try {
    const names = flags.metrics ?? quickMetrics({ references: referenceCount !== undefined }).map(({ name }) => name)
    const requests = asked ?? metricRequests(names, flags)
    await withModels(flags.device, async (models) => {
      const { lang, lowerTokenized } = flags
      const scoring = await openScoring(requests, { lang, lowerTokenized, referenceCount, models, onNotice: warnOnce })
      const chunks = scoreChunks(input, scoring)
      if (flags.json) await printJsonStream(chunks, scoring)
      else if (flags.csv) await printCsv(chunks, names)
      else await printTables(chunks, scoring, flags.pairs ?? input.count <= MOST_PAIRS_LISTED)
    })
  } finally {
    await input.close()
  }
}
