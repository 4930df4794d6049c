import { existsSync, realpathSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { Command, Option } from 'commander'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { analyze } from '@/lib/analysis/analyze'
import { scaleResults, type Report } from '@/lib/analysis/report'
import { analysisOptions, type AnalysisOptions } from '@/lib/ratings/analysis-options'
import { readBundle } from '@/lib/ratings/bundle/read-bundle'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { parseScales } from '@/lib/ratings/files/parse-scales'
import { readRatings } from '@/lib/ratings/files/read-ratings'
import { readScores } from '@/lib/ratings/files/read-scores'
import { mergeScores } from '@/lib/ratings/merge-scores'
import { withMetrics } from '@/lib/ratings/metric-column'
import type { RepeatRule } from '@/lib/ratings/repeat-rules'
import { scoreUnits } from '@/lib/ratings/score-units'
import { agreementGrid, ratersTable } from '@/lib/reports/agreement-tables'
import { exportNames } from '@/lib/reports/export-names'
import { correlationsTable, metricTestsTable, replacementTable } from '@/lib/reports/metric-tables'
import { automaticTable, humanTable, testsTable, withExcludedTables } from '@/lib/reports/system-tables'
import { allRows, isNumeric, plainStyle, writeCell, type Table } from '@/lib/reports/table'
import { keepHeapTight } from '@/lib/results/process/keep-heap-tight'
import { plural } from '@/lib/stats/format'
import { metricRequests } from './terminal/metric-requests'
import {
  assignments,
  columnOption,
  commaList,
  deviceOption,
  encodingOption,
  jsonOption,
  langOption,
  wholeNumber,
  type SharedOptions,
} from './terminal/options'
import { print, printJson } from './terminal/output'
import { inform, startProgress, warn } from './terminal/progress'
import { formatTable, printable } from './terminal/table'

const collect = (text: string, previous: string[] = []) => [...previous, text]

export const command = new Command('analyze')
  .argument('<ratings>', 'a file with item, rater and score columns (- for standard input), or a bundle')
  .option(
    '--scale <[criterion=]min..max>',
    'the scale of all criteria or of one (repeatable; default: lowest to highest rating)',
    collect,
  )
  .option('--criteria <a,b>', 'for a wide file: the columns that each hold one criterion', commaList)
  .option('--raters <a,b>', 'for a wide file: the columns that each hold one rater', commaList)
  .addOption(
    new Option('--repeated <rule>', 'when a rater rated a text twice (default: refuse)').choices([
      'refuse',
      'first',
      'last',
      'mean',
    ]),
  )
  .option('--system-separator <text>', 'with +, the system a+b is a text that a and b share')
  .option('--metrics <a,b>', 'score the texts, and relate the scores to the ratings', commaList)
  .option('--model <metric=id>', "a metric's checkpoint, by hub name or folder (repeatable)", assignments)
  .option('--option <metric.name=value>', 'another option of a metric (repeatable)', assignments)
  .option('--scores <file>', 'scores made elsewhere: item, system and one column per metric')
  .addOption(
    new Option('--normalize <how>', 'z: z-scores per rater; unit: the scale mapped to 0..1').choices([
      'none',
      'unit',
      'z',
    ]),
  )
  .addOption(
    new Option('--excluded <how>', "whether excluded raters' ratings count (default: omit)").choices([
      'omit',
      'include',
    ]),
  )
  .option('--resamples <n>', 'bootstrap resamples, or 0 for no intervals (default: 1000)', wholeNumber(0))
  .option('--seed <n>', 'the seed of the resampling (default: 1)', wholeNumber(0))
  .option('--all', 'also print every test and every rater')
  .option(
    '--export <folder>',
    'also write the tables (LaTeX, Markdown, CSV, xlsx), the HTML report and the methods paragraph',
  )
  .addOption(langOption())
  .addOption(deviceOption())
  .addOption(columnOption())
  .addOption(encodingOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: AnalyzeFlags, command: Command) => {
    // A bundle knows its own language, which the default must not override.
    await runAnalyze(file, {
      ...flags,
      lang: command.getOptionValueSource('lang') === 'default' ? undefined : flags.lang,
    })
  })

interface AnalyzeFlags extends Omit<SharedOptions, 'lang'>, Partial<AnalysisOptions> {
  /** Absent unless it was typed. */
  lang?: string
  scale?: string[]
  criteria?: string[]
  raters?: string[]
  repeated?: RepeatRule
  systemSeparator?: string
  metrics?: string[]
  model?: Record<string, string>
  option?: Record<string, string>
  scores?: string
  encoding?: string
  all?: boolean
  export?: string
}

async function read(file: string, flags: AnalyzeFlags): Promise<{ evaluation: Evaluation; options?: AnalysisOptions }> {
  const { criteria, raters, repeated, systemSeparator, column, encoding } = flags
  const scales = parseScales(flags.scale ?? [])
  const bundle = await readBundle(() => file)
  if (bundle && scales.size > 0) warn('A bundle states its own scales, so --scale was not used.')
  const options = { scales, criteria, raters, repeated, systemSeparator, columns: column, encoding }
  return bundle ?? { evaluation: await readRatings(file, options) }
}

function tableText(table: Table): string {
  const columns = table.columns.map(({ header }, at) => ({
    header,
    value: (row: Table['rows'][number]) => writeCell(row[at], plainStyle),
    digits: isNumeric(table, at) ? 0 : undefined,
  }))
  return `${table.title}\n\n${formatTable(allRows(table), columns)}\n\n${printable(table.caption)}`
}

function reportText(whole: Report, all?: boolean): string {
  const report = scaleResults(whole)
  const { sample, options, metrics } = report
  const tables = [
    humanTable(report),
    ...withExcludedTables(report),
    agreementGrid(report),
    ...(all ? [testsTable(report), ratersTable(report)] : []),
    ...(metrics.length > 0 ? [automaticTable(report), correlationsTable(report), replacementTable(report)] : []),
    ...(all ? [metricTestsTable(report)] : []),
  ]
  const size = `${plural(sample.ratings, 'rating')} of ${plural(sample.units, 'text')} by ${plural(sample.raters, 'rater')}; ${plural(sample.sources, 'source')}, ${plural(options.resamples, 'resample')}, seed ${options.seed}`
  const head = [size, ...report.notices.map(({ text }) => printable(text))].join('\n')
  return [head, ...tables.filter(({ rows }) => rows.length > 0).map(tableText)].join('\n\n\n')
}

/** The ratings and the bundle would only repeat the user's own file. */
const exported = exportNames.filter((name) => !/^(ratings|bundle)\./.test(name))

/** Only an earlier export may be overwritten, and never a file that is being read. */
function checkExportFolder(folder: string, inputs: (string | undefined)[]): void {
  const present = exported.map((name) => path.join(folder, name)).filter(existsSync)
  const beingRead = inputs.flatMap((input) => (input && existsSync(input) ? realpathSync(input) : []))
  const isEarlierExport = present.length === exported.length
  const endangered = present.find((file) => !isEarlierExport || beingRead.includes(realpathSync(file)))
  if (endangered) throw new ParaPanelError('invalid', `${endangered} would be overwritten. Give --export a new folder.`)
}

async function writeExports(folder: string, evaluation: Evaluation, report: Report): Promise<void> {
  const { writeExport } = await import('@/lib/reports/write-export')

  try {
    await mkdir(folder, { recursive: true })
    for (const name of exported) await writeFile(path.join(folder, name), writeExport(name, evaluation, report))
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException
    throw syscall ? new ParaPanelError('invalid', `${folder}: the exports cannot be written there (${code}).`) : error
  }
  inform(`Wrote ${exported.length} files to ${folder}.`)
}

async function runAnalyze(file: string, flags: AnalyzeFlags): Promise<void> {
  keepHeapTight()
  const requests = metricRequests(flags.metrics ?? [], flags)
  if (flags.export) checkExportFolder(flags.export, [file, flags.scores])
  const given = await read(file, flags)
  const options = parseInput(analysisOptions, { ...given.options, ...flags })
  let { evaluation } = given
  if (flags.scores) {
    const columns = await readScores(flags.scores, evaluation.units, { encoding: flags.encoding, onWarning: warn })
    const merged = mergeScores(evaluation, columns)
    if (evaluation.metrics.length > 0) for (const { text } of merged.changes) inform(text)
    evaluation = merged.evaluation
  }
  if (requests.length > 0) {
    const { withModels } = await import('./terminal/with-models')
    const lang = (evaluation.about.lang = flags.lang ?? evaluation.about.lang ?? 'en')
    const progress = startProgress('Scoring')
    const columns = await withModels(flags.device, (models) =>
      scoreUnits(evaluation, requests, { lang, models }, progress.update),
    )
    evaluation = withMetrics(evaluation, columns)
    progress.finish()
  }

  const progress = startProgress('Analysing, step')
  const report = analyze(evaluation, options, { onProgress: progress.update })
  progress.finish()
  if (flags.export) await writeExports(flags.export, evaluation, report)
  // In a table they stand above the numbers, where a terminal shows them once.
  if (flags.json || !process.stdout.isTTY) for (const { text } of report.notices) warn(text)
  await (flags.json ? printJson(report) : print(reportText(report, flags.all)))
}
