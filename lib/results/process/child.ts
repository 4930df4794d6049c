import { writeFile } from 'node:fs/promises'

import type { z } from 'zod'
import { ParaPanelError, type ErrorCode } from '@/core/error'
import { analyze } from '../../analysis/analyze'
import { ratedTexts, type textFilter } from '../../analysis/browse/rated-texts'
import { scatter, type scatterChoice } from '../../analysis/browse/scatter'
import { scaleResults, type Report } from '../../analysis/report'
import type { AnalysisOptions } from '../../ratings/analysis-options'
import type { Evaluation } from '../../ratings/evaluation'
import type { Subject } from '../../ratings/find-subject'
import { giveWayIfLarge } from '../../ratings/give-way'
import { readScoresUpload, removeScoreColumn } from '../../ratings/imported/change-scores'
import { readUpload } from '../../ratings/imported/read-upload'
import { loadRatingSet } from '../../ratings/imported/stored-bundle'
import { withPool } from '../../ratings/study/load-pool'
import { loadStudy } from '../../ratings/study/load-study'
import type { ExportName, TableName } from '../../reports/export-names'
import { goldFiles } from '../../reports/gold-labels'
import { wholeTables, type TableRequest } from '../../reports/results-tables'
import { writeExport } from '../../reports/write-export'
import { lookAtRound } from './look-at-round'
import { compareDataset } from './compare-dataset'
import { keepHeapTight } from '../../tight-heap'

/** A report, and when the ratings behind it were read. */
export interface DatedReport {
  report: Report
  loadedAt: number
}

export interface Call {
  operation: keyof Operations
  args: unknown[]
}

export type Outcome = { result: unknown } | { refusal: { code: ErrorCode; message: string } } | { failure: string }

let loaded:
  { version: string; at: number; evaluation: Evaluation; pooled?: { key: string; evaluation: Evaluation } } | undefined

/** A process serves one subject. Data read after a request was made is fresh enough for it, whatever its version. */
async function load({ kind, id, version, foundAt }: Subject): Promise<NonNullable<typeof loaded>> {
  if (loaded && (loaded.version === version || loaded.at > foundAt)) return loaded
  loaded = undefined
  const at = Date.now()
  const evaluation = await (kind === 'study' ? loadStudy(id) : loadRatingSet(id))
  giveWayIfLarge(evaluation)
  return (loaded = { version, at, evaluation })
}

/** The same with the scores of a study's unrated texts, as far as the options need them. */
async function loadWithPool(subject: Subject, { assist = [] }: AnalysisOptions) {
  const known = await load(subject)
  if (subject.kind !== 'study') return known
  const key = JSON.stringify(assist)
  if (known.pooled?.key !== key)
    known.pooled = { key, evaluation: await withPool(known.evaluation, subject.id, assist.filter(Boolean)) }
  return { at: known.at, evaluation: known.pooled.evaluation }
}

async function report(subject: Subject, options: AnalysisOptions, correlate: boolean): Promise<DatedReport> {
  const { evaluation, at } = await loadWithPool(subject, options)
  return { report: analyze(evaluation, options, { correlate }), loadedAt: at }
}

/** All that the analysis process does. Permissions have been checked by the use case that asks. */
const operations = {
  report,
  texts: async (subject: Subject, options: AnalysisOptions, filter: z.output<typeof textFilter>) =>
    ratedTexts((await loadWithPool(subject, options)).evaluation, options, filter),
  scatter: async (subject: Subject, options: AnalysisOptions, choice: z.output<typeof scatterChoice>) =>
    scatter((await loadWithPool(subject, options)).evaluation, options, choice),
  tables: async (subject: Subject, known: Report, name: TableName, request: TableRequest) =>
    wholeTables(name, 'md', (await load(subject)).evaluation, scaleResults(known), request),
  async export(
    subject: Subject,
    options: AnalysisOptions,
    correlate: boolean,
    known: DatedReport,
    file: { name: ExportName; request: TableRequest; path: string },
  ) {
    const { evaluation, at } = await loadWithPool(subject, options)
    // A bundle holds both ratings and results, so the two must come from one reading of the database.
    const used = known.loadedAt === at ? known : await report(subject, options, correlate)
    const adjudicated = subject.kind === 'study' && file.name === 'bundle.zip' && evaluation.about.study?.adjudication
    const gold = adjudicated ? await goldFiles(subject.id) : undefined
    await writeFile(file.path, writeExport(file.name, evaluation, used.report, file.request, gold))
    return used
  },
  compareDataset,
  lookAtRound,
  readUpload,
  readScoresUpload,
  removeScoreColumn,
}

export type Operations = typeof operations

async function perform({ operation, args }: Call): Promise<Outcome> {
  try {
    return { result: await (operations[operation] as (...args: unknown[]) => Promise<unknown>)(...args) }
  } catch (error) {
    if (error instanceof ParaPanelError) return { refusal: { code: error.code, message: error.message } }
    return { failure: error instanceof Error ? (error.stack ?? error.message) : String(error) }
  }
}

keepHeapTight()
process.on('message', (call: Call) => void perform(call).then((outcome) => process.send?.(outcome)))
process.on('disconnect', () => process.exit())
