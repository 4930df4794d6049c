import { writeFile } from 'node:fs/promises'

import type { z } from 'zod'
import { analyze } from '../../analysis/analyze'
import { ratedTexts, type textFilter } from '../../analysis/browse/rated-texts'
import { scatter, type scatterChoice } from '../../analysis/browse/scatter'
import type { Report } from '../../analysis/report'
import type { AnalysisOptions } from '../../ratings/analysis-options'
import type { Evaluation } from '../../ratings/evaluation'
import type { Subject } from '../../ratings/find-subject'
import { giveWayIfLarge } from '../../ratings/give-way'
import { readScoresUpload, readUpload } from '../../ratings/imported/read-upload'
import { loadRatingSet } from '../../ratings/imported/stored-bundle'
import { loadStudy } from '../../ratings/study/load-study'
import type { ExportName } from '../../reports/export-names'
import { writeExport } from '../../reports/write-export'

const MOST_REPORTS = 6

let loaded: { version: string; at: number; evaluation: Evaluation; reports: Map<string, Report> } | undefined

/** A process serves one subject. Data read after a request was made is fresh enough for it, whatever its version. */
async function load({ kind, id, version, foundAt }: Subject) {
  if (loaded && (loaded.version === version || loaded.at > foundAt)) return loaded
  loaded = undefined
  const at = Date.now()
  const evaluation = await (kind === 'study' ? loadStudy(id) : loadRatingSet(id))
  giveWayIfLarge(evaluation)
  return (loaded = { version, at, evaluation, reports: new Map() })
}

async function report(subject: Subject, options: AnalysisOptions, correlate: boolean): Promise<Report> {
  const { evaluation, reports } = await load(subject)
  const key = JSON.stringify([options, correlate])
  if (!reports.has(key)) {
    if (reports.size >= MOST_REPORTS) reports.clear()
    reports.set(key, analyze(evaluation, options, { correlate }))
  }
  return reports.get(key)!
}

/** All that the analysis process does. Permissions have been checked by the use case that asks. */
export const tasks = {
  report,
  texts: async (subject: Subject, options: AnalysisOptions, filter: z.output<typeof textFilter>) =>
    ratedTexts((await load(subject)).evaluation, options, filter),
  scatter: async (subject: Subject, options: AnalysisOptions, choice: z.output<typeof scatterChoice>) =>
    scatter((await load(subject)).evaluation, options, choice),
  async export(subject: Subject, options: AnalysisOptions, file: { name: ExportName; pairs?: number; path: string }) {
    const { evaluation } = await load(subject)
    const correlate = /^(correlations|results|bundle)\./.test(file.name)
    // The ratings themselves need no intervals.
    const results = await report(
      subject,
      file.name.startsWith('ratings.') ? { ...options, resamples: 0 } : options,
      correlate,
    )
    await writeFile(file.path, writeExport(file.name, evaluation, results, file.pairs))
    return { simulated: results.simulated }
  },
  readUpload,
  readScoresUpload,
}

export type Tasks = typeof tasks
