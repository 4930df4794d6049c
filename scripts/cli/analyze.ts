import { Command } from 'commander'
import { parseInput } from '@/core/parse-input'
import { analyze } from '@/lib/analysis/analyze'
import { analysisOptions, type AnalysisOptions } from '@/lib/ratings/analysis-options'
import { withLowerIsBetter } from '@/lib/ratings/directions'
import { keepHeapTight } from '@/lib/tight-heap'
import { addScores, addScoringFlags, type ScoringFlags } from './analyzing/add-scores'
import { addAnalysisFlags } from './analyzing/analysis-flags'
import { checkExportFolder, writeExports } from './analyzing/export-folder'
import { checkTable, printTable, tableOption, type WantedTable } from './analyzing/print-table'
import { addReadingFlags, readInput, type ReadingFlags } from './analyzing/read-input'
import { reportText } from './analyzing/report-text'
import { metricRequests } from './terminal/metric-requests'
import { jsonOption } from './terminal/options'
import { print, printJson } from './terminal/output'
import { startProgress, warn } from './terminal/progress'
import { addLayoutFlags, layoutOf, type LayoutFlags } from './terminal/table-options'

interface AnalyzeFlags extends ReadingFlags, ScoringFlags, LayoutFlags, Partial<AnalysisOptions> {
  all?: boolean
  export?: string
  json?: boolean
  table?: WantedTable
}

export const command = new Command('analyze').argument(
  '<ratings>',
  'a file with item, rater and score columns (- for standard input), or a bundle',
)
addReadingFlags(command.optionsGroup('Reading the file:'))
addScoringFlags(command.optionsGroup('Automatic scores:'))
addAnalysisFlags(command.optionsGroup('Analysis:'))
command
  .optionsGroup('Output:')
  .option('--all', 'also print every test and every rater')
  .option(
    '--export <folder>',
    'also write the tables (LaTeX, Markdown, CSV, xlsx), the HTML report and the methods paragraph',
  )
  .addOption(jsonOption())
  .addOption(tableOption())
addLayoutFlags(command).action(async (file: string, flags: AnalyzeFlags) => {
  // A bundle knows its own language, which the default must not override.
  await runAnalyze(file, {
    ...flags,
    lang: command.getOptionValueSource('lang') === 'default' ? undefined : flags.lang,
  })
})

async function runAnalyze(file: string, flags: AnalyzeFlags): Promise<void> {
  keepHeapTight()
  const requests = metricRequests(flags.metrics ?? [], flags)
  const layout = layoutOf(flags)
  checkTable(flags.table, layout)
  if (flags.export) checkExportFolder(flags.export, [file, flags.scores])
  const given = await readInput(file, flags)
  const options = parseInput(analysisOptions, { ...given.options, ...flags })
  const evaluation = withLowerIsBetter(await addScores(given.evaluation, requests, flags), flags.lowerIsBetter ?? [])

  const progress = startProgress('Analysing, step')
  const report = analyze(evaluation, options, { onProgress: progress.update })
  progress.finish()
  if (flags.export)
    await writeExports(flags.export, evaluation, report, { ...layout, rows: undefined, columns: undefined })
  // In a table they stand above the numbers, where a terminal shows them once.
  if (flags.json || flags.table || !process.stdout.isTTY) for (const { text } of report.notices) warn(text)
  if (flags.table) return printTable(flags.table, evaluation, report, layout)
  await (flags.json ? printJson(report) : print(reportText(report, layout, flags.all)))
}
