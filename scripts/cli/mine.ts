import path from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { counted } from '@/core/counted'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import type { MetricRequest, ScoringContext } from '@/inference/metrics/prepare-metric'
import { openScoring, type PairScores } from '@/inference/metrics/score-pairs'
import { applyCuts, parseRange, type Cut } from '@/inference/mining/cuts'
import type { MinedPair } from '@/inference/mining/find-pairs'
import type { FunnelStep } from '@/inference/mining/funnel'
import { mine } from '@/inference/mining/mine'
import { miningOptions, type MiningOptions } from '@/inference/mining/options'
import { modelsFolder } from '@/inference/onnx/store/names'
import type { BrokenRecord } from '@/lib/formats/place'
import { readTexts } from '@/lib/formats/read-texts'
import { streamCsv } from '@/lib/formats/write-csv'
import { fixed } from '@/lib/stats/format'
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
  numberBetween,
  wholeNumber,
  type SharedOptions,
} from './terminal/options'
import { print, write } from './terminal/output'
import { inform, startProgress, warn, type Progress } from './terminal/progress'
import { type ReadingFlags, startReading } from './terminal/reading'
import { ScoreWarnings } from './terminal/score-warnings'
import { spool } from './terminal/spool'
import { formatTable, printable } from './terminal/table'
import { withModels } from './terminal/with-models'

function addCut(text: string, cuts: Cut[] = []): Cut[] {
  const cut = parseRange(text)
  if (!cut || (cut.min ?? -Infinity) > (cut.max ?? Infinity)) {
    throw new InvalidArgumentError('Write it as METRIC=MIN..MAX, such as rouge-l=..0.8 or fcs-fuzzy=1..')
  }
  return [...cuts, cut]
}

export const command = new Command('mine')
  .argument(
    '<texts>',
    'articles as JSON Lines, GC4 records, CSV or text; a file, folder or archive, or - for standard input',
  )
  .option('--threshold <cosine>', 'the least similarity of a pair (default: 0.935)', numberBetween(0, 1))
  .option('--no-filter', 'keep every article')
  .option('--countries <de,at>', 'domain endings to keep, or any (default: de for German, else any)')
  .option('--min-source-articles <n>', 'drop web domains with fewer articles (default: 1000)', wholeNumber(0))
  .option('--min-characters <n>', 'drop shorter articles (default: 700)', wholeNumber(0))
  .option('--no-final-punctuation', 'keep articles that do not end in . ! or ?')
  .option('--no-clean', 'keep bylines, contact lines, calls to action and boilerplate')
  .option(
    '--boilerplate-repeats <n>',
    'articles of one source that make a sentence boilerplate (default: 5)',
    wholeNumber(2),
  )
  .option('--min-sentence-characters <n>', 'drop shorter sentences (default: 10)', wholeNumber(0))
  .option('--max-sentence-characters <n>', 'drop longer sentences (default: 1000)', wholeNumber(1))
  .option('--embedding-model <id>', 'a sentence-embedding checkpoint, by hub name or folder')
  .option('--embeddings <folder>', 'where embeddings are kept between runs (default: beside the models)')
  .option('--no-embeddings', 'neither read nor keep embeddings')
  .addOption(new Option('--search <method>', 'how pairs are found').choices(['auto', 'exact', 'approximate']))
  .option('--metrics <a,b>', 'also score the pairs', commaList)
  .option('--keep <metric=min..max>', 'keep only pairs with a score in this range (repeatable)', addCut)
  .option('--model <metric=id>', "a metric's checkpoint (repeatable)", assignments)
  .option('--option <metric.name=value>', 'another option of a metric (repeatable)', assignments)
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .addOption(new Option('--csv', 'print the pairs as CSV').conflicts('json'))
  .action(runMine)
addLayoutOptions(command)

interface MineFlags extends SharedOptions, ReadingFlags, Partial<Omit<MiningOptions, 'model'>> {
  embeddingModel?: string
  embeddings?: string | false
  metrics?: string[]
  keep?: Cut[]
  model?: Record<string, string>
  option?: Record<string, string>
  csv?: boolean
}

type Pair = MinedPair & { item: string; system: string } & Partial<PairScores>

const MOST_BROKEN_NAMED = 100
const MOST_PAIRS_SHOWN = 10
const PAIRS_PER_CHUNK = 512

async function readCorpus(file: string, flags: MineFlags) {
  const { options, tell } = startReading(flags)
  const broken = { count: 0, records: [] as BrokenRecord[] }
  const onBroken = (record: BrokenRecord, cause = record.cause) => {
    if (broken.count++ >= MOST_BROKEN_NAMED) return
    broken.records.push({ ...record, cause })
    warn(`${record.file}, line ${record.line}: ${cause} The record was left out.`)
  }
  async function* articles() {
    const progress = startProgress('Reading articles:')
    let count = 0
    for await (const { id, text, domain, url } of readTexts(file, { ...options, onBroken })) {
      progress.update(++count)
      yield { id, text, domain: domain || url }
    }
    progress.finish()
  }
  const spooled = await spool(articles(), 256)
  tell(`Found ${counted(spooled.count, 'article')}.`)
  if (broken.count > 0) warn(`Broken records left out: ${broken.count}.`)
  async function* corpus() {
    for await (const chunk of spooled.chunks()) yield* chunk
  }
  return { corpus, broken, close: spooled.close }
}

/** Progress in per cent, with a clock of its own for each stage. */
function stageProgress() {
  const labels = { embed: 'Embedding, per cent:', search: 'Searching, per cent:' }
  const started: Record<string, Progress> = {}
  return (stage: keyof typeof labels, done: number, total: number) => {
    started[stage] ??= startProgress(labels[stage], 100)
    if (done < total) started[stage].update(Math.floor((100 * done) / total))
    else started[stage].finish()
  }
}

async function scoreAndCut(pairs: Pair[], requests: MetricRequest[], cuts: Cut[], context: ScoringContext) {
  if (requests.length === 0) return { ...applyCuts(pairs, cuts, ({ cosine }) => ({ cosine })), signatures: {} }
  const scoring = await openScoring(requests, context)
  const progress = startProgress('Scoring', pairs.length)
  const scored: (Pair & PairScores)[] = []
  do {
    const blocked = cuts.find(({ metric }) => metric in scoring.unavailable)?.metric
    if (blocked) throw new ParaPanelError('unavailable', `--keep needs ${blocked}. ${scoring.unavailable[blocked]}`)
    progress.update(scored.push(...(await scoring.score(pairs.slice(scored.length, scored.length + PAIRS_PER_CHUNK)))))
  } while (scored.length < pairs.length)
  progress.finish()
  const warnings = new ScoreWarnings()
  warnings.add(scored)
  warnings.report()
  return { ...applyCuts(scored, cuts, ({ cosine, scores }) => ({ cosine, ...scores })), signatures: scoring.signatures }
}

const funnelTable = (funnel: FunnelStep[]) =>
  formatTable(funnel, [
    { header: 'stage', value: ({ label }) => label },
    {
      header: 'removed',
      value: (step) => (step === funnel.find(({ unit }) => unit === step.unit) ? '' : step.removed),
    },
    { header: 'left', value: ({ left }) => left },
    { header: 'unit', value: ({ unit }) => unit },
  ])

/** Pairs spread evenly from the most to the least similar, since the top alone says little about the threshold. */
function examples(pairs: Pair[]): string {
  const count = Math.min(pairs.length, MOST_PAIRS_SHOWN)
  const shown = Array.from(
    { length: count },
    (_, at) => pairs[Math.round((at * (pairs.length - 1)) / (count - 1 || 1))],
  )
  const blocks = shown.map(({ cosine, source, output, sourceArticle, outputArticle, scores = {} }) => {
    const numbers = Object.entries({ cosine, ...scores }).map(
      ([name, value]) => `${name} ${typeof value === 'number' ? fixed(value, 3) : '–'}`,
    )
    const lines = [numbers.join(', '), `  ${source} [${sourceArticle}]`, `  ${output} [${outputArticle}]`]
    return `${lines.map(printable).join('\n')}\n\n`
  })
  return (
    blocks.join('') +
    (count < pairs.length ? `These are ${count} of ${pairs.length} pairs; --json or --csv prints all.\n\n` : '')
  )
}

async function printCsv(pairs: Pair[], names: string[]): Promise<void> {
  const fields = ['item', 'system', 'source', 'output', 'sourceArticle', 'outputArticle', 'cosine'] as const
  const rows = pairs.map((pair) => [...fields.map((field) => pair[field]), ...names.map((name) => pair.scores?.[name])])
  const headers = names.map((name) => (name === 'cosine' ? 'cosine-score' : name))
  for await (const text of streamCsv([...fields, ...headers], rows)) await write(text)
}

async function printJsonPairs(summary: object, pairs: Pair[]): Promise<void> {
  await write(`${JSON.stringify(summary).slice(0, -1)},\n"pairs":[`)
  for (const [index, pair] of pairs.entries()) await write(`${index > 0 ? ',' : ''}\n${JSON.stringify(pair)}`)
  await print('\n]}')
}

async function runMine(file: string, flags: MineFlags): Promise<void> {
  const given = Object.entries(flags).filter(([key]) => key in miningOptions.shape)
  const options = parseInput(miningOptions, { ...Object.fromEntries(given), model: flags.embeddingModel })
  const { lang, keep: cuts = [], embeddings = path.join(modelsFolder(), '..', 'embeddings') } = flags
  const names = [
    ...new Set([...(flags.metrics ?? []), ...cuts.map(({ metric }) => metric).filter((name) => name !== 'cosine')]),
  ]
  const requests = metricRequests(names, flags)
  const { corpus, broken, close } = await readCorpus(file, flags)

  const { mined, kept } = await withModels(flags.device, async (models) => {
    const keepIn = embeddings || undefined
    const mined = await mine(corpus, { lang, options, models, keepIn, onNotice: inform, onProgress: stageProgress() })
    const pairs = mined.pairs.map((pair, index) => ({ item: String(index + 1), system: 'mined', ...pair }))
    return { mined, kept: await scoreAndCut(pairs, requests, cuts, { lang, models }) }
  }).finally(close)

  const funnel = [...mined.funnel, ...kept.funnel]
  if (mined.pairs.length === 0) warn(`No pair of different sentences has a cosine of ${options.threshold} or more.`)
  const { signature, notices } = mined
  if (flags.json) return printJsonPairs({ signature, signatures: kept.signatures, funnel, notices, broken }, kept.pairs)
  if (flags.csv) return printCsv(kept.pairs, names)
  await print(
    `${examples(kept.pairs)}${funnelTable(funnel)}\n\n${[signature, ...Object.values(kept.signatures)].join('\n')}`,
  )
}
