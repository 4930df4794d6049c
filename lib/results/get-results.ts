import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Report } from '../analysis/report'
import type { Actor } from '../projects/actor'
import { analysisOptions, type AnalysisOptions } from '../ratings/analysis-options'
import { findSubject, withOptionsOf, type Subject, type SubjectInput } from '../ratings/find-subject'
import { singleton } from '../singleton'
import { ask } from './process/ask'
import type { DatedReport } from './process/child'
import { share, type SharedWork } from './process/share'

export const resultsOptions = analysisOptions.extend({
  correlate: z
    .boolean()
    .default(true)
    .describe('False leaves out metrics against people, which takes most of the time.'),
})

interface Wanted {
  subject: Subject
  options: AnalysisOptions
  correlate: boolean
}

const keyOf = ({ subject, options, correlate }: Wanted) =>
  JSON.stringify([subject.id, subject.version, options, correlate])

/** It lives in the web server, so that a report outlasts the process that made it. */
const reports = singleton('reports', () => new LRUCache<string, DatedReport>({ max: 30 }))
const unfinished = singleton('unfinished reports', () => new Map<string, SharedWork<DatedReport>>())

/** Computed anew only when the ratings or scores changed. Requests for the same report share one computation. */
export async function cachedReport(wanted: Wanted): Promise<DatedReport> {
  const { subject, options, correlate } = wanted
  const compute = async () => {
    const report = await ask(subject.id, 'report', subject, options, correlate)
    keepReport(wanted, report)
    return report
  }
  return reports.get(keyOf(wanted)) ?? share(unfinished, keyOf(wanted), compute)
}

export const keepReport = (wanted: Wanted, report: DatedReport): void => void reports.set(keyOf(wanted), report)

/** Every statistic of a study or of imported ratings. */
export async function getResults(actor: Actor, input: SubjectInput & z.input<typeof resultsOptions>): Promise<Report> {
  const subject = await findSubject(actor, input)
  const { correlate, ...options } = parseInput(resultsOptions, withOptionsOf(subject, input))
  return (await cachedReport({ subject, options, correlate })).report
}
