import { existsSync } from 'node:fs'
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { findMetric } from '@/inference/metrics/list'
import type { TextPair } from '@/inference/metrics/metric'
import type { MetricRequest, Score, ScoringContext } from '@/inference/metrics/prepare-metric'
import { openScoring, type Scoring } from '@/inference/metrics/score-pairs'
import { scoresSources } from '@/inference/metrics/scores-sources'
import { compareSystems } from '@/lib/analysis/automatic/compare-systems'
import { ScoreSheet, type SheetRow } from '@/lib/analysis/automatic/score-sheet'
import { comparisonOptions } from '@/lib/analysis/automatic/system-comparison'
import { scoreFileNames, writeScoreFile } from '@/lib/reports/write-score-tables'
import { commaList, wholeNumber } from '../terminal/options'
import { inform } from '../terminal/progress'

export interface ExportFlags {
  export?: string
  baseline?: string
  intervals?: boolean
  resamples?: number
  tableRows?: string[]
  tableColumns?: string[]
}

export const addExportFlags = (command: Command): Command =>
  command
    .option('--export <folder>', 'write the table of systems as LaTeX, Markdown, CSV and xlsx')
    .option('--baseline <system>', 'in that table, test the other systems against this one (paired bootstrap)')
    .option('--intervals', 'in that table, give 95% bootstrap intervals')
    .option('--resamples <n>', 'for those tests and intervals (default: 1000)', wholeNumber(1))
    .option('--table-rows <a,b>', 'the rows of that table to keep, in this order', commaList)
    .option('--table-columns <a,b>', 'the columns of that table to keep, in this order', commaList)

const optionsOf = ({ baseline, intervals, resamples }: ExportFlags) =>
  parseInput(comparisonOptions, { baseline, resamples: intervals || baseline !== undefined ? resamples : 0 })

/** Refuses what can be refused before the scoring, which may take hours. */
export async function checkExport(flags: ExportFlags, systems: Set<string>, metrics: string[]): Promise<void> {
  const { export: folder, baseline, intervals, resamples, tableRows, tableColumns } = flags
  if (folder === undefined) {
    if ([baseline, intervals, resamples, tableRows, tableColumns].every((flag) => flag === undefined)) return
    throw new ParaPanelError(
      'invalid',
      '--baseline, --intervals, --resamples and --table-… shape the exported table. Add --export FOLDER.',
    )
  }
  // A table without scores has the same rows and columns.
  const sheet = new ScoreSheet(metrics.map((name) => ({ ...findMetric(name), signature: '' })))
  for (const system of systems) sheet.row(system)
  for (const [at, name] of metrics.entries())
    if (scoresSources(findMetric(name))) sheet.add(sheet.unchanged, at, 0, [0])
  writeScoreFile('scores.md', compareSystems(sheet, optionsOf(flags)), { rows: tableRows, columns: tableColumns })

  await explained(folder, async () => {
    await mkdir(folder, { recursive: true })
    const present = (await readdir(folder)).filter((name) => scoreFileNames.some((ours) => ours === name))
    const isEarlierExport = scoreFileNames.every((name) => !name.startsWith('scores.') || present.includes(name))
    if (present.length > 0 && !isEarlierExport)
      throw new ParaPanelError(
        'invalid',
        `${path.join(folder, present[0])} would be overwritten. Give --export a new folder.`,
      )
  })
}

async function explained(folder: string, work: () => Promise<void>): Promise<void> {
  await work().catch((error: NodeJS.ErrnoException) => {
    throw error.syscall
      ? new ParaPanelError('invalid', `${folder}: the table cannot be written there (${error.code}).`)
      : error
  })
}

type Pair = TextPair & { item: string; system: string }

/** A scoring that also keeps what the table needs, and scores each source for the Source row. `write` saves the table. */
export async function withExport(
  scoring: Scoring,
  requests: MetricRequest[],
  context: ScoringContext,
  flags: ExportFlags,
): Promise<Scoring & { write(): Promise<void> }> {
  const { export: folder, intervals = false, tableRows: rows, tableColumns: columns } = flags
  if (folder === undefined) return { ...scoring, write: async () => {} }
  const metrics = requests.map(({ name }) => findMetric(name))
  const sheet = new ScoreSheet(
    metrics.map((metric, at) => ({
      ...metric,
      label: scoring.metrics[at].label,
      signature: scoring.signatures[metric.name],
      pool: metric.pooled ? (sums) => metric.systemScore([sums]) : undefined,
    })),
  )
  const fitting = [...metrics.keys()].filter((at) => scoresSources(metrics[at]))
  const ofSources = await openScoring(
    fitting.map((at) => requests[at]),
    context,
  )
  function add(row: SheetRow, at: number, item: string, { value, counts }: Score): void {
    if (value !== null) sheet.add(row, at, item, metrics[at].pooled ? counts : [value])
  }

  return {
    ...scoring,
    async score(pairs) {
      const fresh: Pair[] = []
      const scored = await scoring.score(pairs, (scoredPair, findings) => {
        const pair = scoredPair as unknown as Pair
        const known = sheet.sources
        if (sheet.place(pair.item) === known) fresh.push({ ...pair, output: pair.source })
        for (const [at, finding] of findings.entries()) add(sheet.row(pair.system), at, pair.item, finding)
      })
      await ofSources.score(fresh, ({ item }, findings) => {
        for (const [at, finding] of findings.entries()) add(sheet.unchanged, fitting[at], item, finding)
      })
      return scored
    },
    async write() {
      const comparison = compareSystems(sheet, optionsOf(flags))
      const names = scoreFileNames.filter((name) => name.startsWith('scores.') || flags.baseline !== undefined)
      await explained(folder, async () => {
        for (const name of scoreFileNames) {
          const file = path.join(folder, name)
          if (names.includes(name))
            await writeFile(file, writeScoreFile(name, comparison, { rows, columns, intervals }))
          // The tests of an earlier export would not belong to this table.
          else if (existsSync(file)) await rm(file)
        }
      })
      inform(`Wrote ${names.length} files to ${folder}.`)
    },
  }
}
