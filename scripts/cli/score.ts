import { Command, Option } from 'commander'
import { describeAnswer, PositionBias, wordsOf } from '@/inference/metrics/judge/details'
import { findMetric, quickMetrics } from '@/inference/metrics/list'
import type { Metric } from '@/inference/metrics/metric'
import { usesOf } from '@/inference/metrics/prepare-metric'
import { Rivals } from '@/inference/metrics/rivals'
import { openScoring, type PairScores, type Scoring } from '@/inference/metrics/score-pairs'
import type { SystemScores } from '@/inference/metrics/system-tally'
import { streamCsv } from '@/lib/formats/write-csv'
import { addExportFlags, checkExport, type ExportFlags, withExport } from './scoring/export-table'
import { type Input, type InputFlags, type Pair, readInput } from './scoring/read-input'
import { addLayoutOptions } from './terminal/layout-options'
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
import { inform, startProgress, warn, warnOnce } from './terminal/progress'
import { ScoreWarnings } from './terminal/score-warnings'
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
  .option(
    '--references <a,b>',
    'the columns of references, or with --source their files (default: reference, reference2…)',
    commaList,
  )
  .option('--lower-tokenized', 'score lower-cased, tokenised text, as the document-paraphrase paper does')
  .option('--pairs', 'list every pair in the table (default: only for up to 20 pairs)')
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .addOption(new Option('--csv', 'print one row per pair, which `analyze --scores` reads').conflicts('json'))
  .action(runScore)
addLayoutOptions(command, ['systems', 'together', 'first'])
addExportFlags(command)

interface ScoreFlags extends SharedOptions, InputFlags, ExportFlags {
  metrics?: string[]
  model?: Record<string, string>
  option?: Record<string, string>
  lowerTokenized?: boolean
  pairs?: boolean
  csv?: boolean
}

type ScoredPair = Pair & PairScores
type Chunks = AsyncIterable<ScoredPair[]>

const MOST_PAIRS_LISTED = 20

async function gatherRivals(input: Input): Promise<Rivals> {
  const rivals = new Rivals()
  for await (const chunk of input.chunks()) for (const pair of chunk) rivals.add(pair)
  return rivals
}

async function* scoreChunks(input: Input, scoring: Scoring, bias: PositionBias, rivals?: Rivals): Chunks {
  const progress = startProgress('Scoring', input.count)
  const warnings = new ScoreWarnings()
  let done = 0
  for await (const chunk of input.chunks()) {
    const found = await scoring.score(chunk.map((pair) => ({ ...pair, rivals: rivals?.of(pair) })))
    const scored = found.map(({ rivals: _rivals, ...pair }) => pair)
    warnings.add(scored)
    for (const { details = {} } of scored) for (const detail of Object.values(details)) bias.add(detail)
    yield scored
    progress.update((done += chunk.length))
  }
  progress.finish()
  warnings.report()
  bias.sentences().forEach(inform)
}

async function printJsonStream(chunks: Chunks, scoring: Scoring, bias: PositionBias): Promise<void> {
  // Nothing is written until the first chunk is scored, which is when a wrong model or device shows.
  let before = `{"signatures":${JSON.stringify(scoring.signatures)},\n"pairs":[\n`
  for await (const chunk of chunks) {
    await write(before + chunk.map((pair) => JSON.stringify(pair)).join(',\n'))
    before = ',\n'
  }
  await print(`\n],\n${JSON.stringify({ systems: scoring.systems(), positionBias: bias.shares() }).slice(1)}`)
}

async function printCsv(chunks: Chunks, names: string[]): Promise<void> {
  async function* rows() {
    for await (const chunk of chunks) {
      for (const { item, system, scores, details } of chunk)
        yield [item, system, ...names.map((name) => wordsOf(details?.[name]) ?? scores[name])]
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
  const answer = ({ details = {} }: ScoredPair) => Object.values(details).map(describeAnswer).find(Boolean) ?? ''
  return formatTable<ScoredPair>(pairs, [
    { header: 'item', value: ({ item }) => item, maxWidth: 24 },
    { header: 'system', value: ({ system }) => system, maxWidth: 24 },
    ...scoreColumns(metrics),
    ...(pairs.some(answer) ? [{ header: 'answer', value: answer, maxWidth: 60 }] : []),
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
  const meanings = metrics
    .filter(({ name, label }) => label !== findMetric(name).label)
    .map(({ name, label }) => `${name}: ${label}.\n`)
  return `${table}\n\n${meanings.join('')}Arrows point to more ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(measured)}.`
}

async function printTables(chunks: Chunks, scoring: Scoring, listPairs: boolean): Promise<void> {
  const listed: ScoredPair[] = []
  for await (const chunk of chunks) if (listPairs) listed.push(...chunk)
  if (listPairs) await print(`${pairTable(listed, scoring.metrics)}\n`)
  await print(`${systemTable(scoring.systems(), scoring.metrics)}\n\n${Object.values(scoring.signatures).join('\n')}`)
}

async function runScore(files: string[], flags: ScoreFlags): Promise<void> {
  const asked = flags.metrics && metricRequests(flags.metrics, flags)
  const input = await readInput(files, flags)
  const { referenceCount } = input
  try {
    const names = flags.metrics ?? quickMetrics({ references: referenceCount !== undefined }).map(({ name }) => name)
    const requests = asked ?? metricRequests(names, flags)
    if (!referenceCount && requests.some((request) => usesOf(request).references)) {
      warn(`No pair has a reference. Name their ${flags.source ? 'files' : 'columns'} with --references.`)
    }
    await checkExport(flags, input.systems, names)
    const rivals = requests.some((request) => usesOf(request).rivals) ? await gatherRivals(input) : undefined
    await withModels(flags.device, async (models) => {
      const { lang, lowerTokenized } = flags
      const context = { lang, lowerTokenized, referenceCount, models, onNotice: warnOnce }
      const scoring = await withExport(await openScoring(requests, context), requests, context, flags)
      const bias = new PositionBias()
      const chunks = scoreChunks(input, scoring, bias, rivals)
      if (flags.json) await printJsonStream(chunks, scoring, bias)
      else if (flags.csv) await printCsv(chunks, names)
      else await printTables(chunks, scoring, flags.pairs ?? input.count <= MOST_PAIRS_LISTED)
      await scoring.write()
    })
  } finally {
    await input.close()
  }
}
