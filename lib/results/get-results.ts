import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Report } from '../analysis/report'
import type { Actor } from '../projects/actor'
import { analysisOptions } from '../ratings/analysis-options'
import { findSubject, type SubjectInput } from '../ratings/find-subject'
import { singleton } from '../singleton'
import { ask } from './process/ask'

export const resultsOptions = analysisOptions.extend({
  correlate: z
    .boolean()
    .default(true)
    .describe('False leaves out metrics against people, which takes most of the time.'),
})

const MOST_REPORTS = 20

/** By subject and options, the least recently used first. It outlasts the process that made a report. */
const reports = singleton('reports', () => new Map<string, { version: string; report: Promise<Report> }>())

/** Every statistic of a study or of imported ratings. It is computed anew only when the ratings or scores changed. */
export async function getResults(actor: Actor, input: SubjectInput & z.input<typeof resultsOptions>): Promise<Report> {
  const subject = await findSubject(actor, input)
  const { correlate, ...options } = parseInput(resultsOptions, input)
  const key = JSON.stringify([subject.id, options, correlate])
  const known = reports.get(key)
  const entry =
    known?.version === subject.version
      ? known
      : { version: subject.version, report: ask(subject.id, 'report', subject, options, correlate) }
  reports.delete(key)
  reports.set(key, entry)
  if (reports.size > MOST_REPORTS) reports.delete(reports.keys().next().value!)
  return entry.report.catch((error: unknown) => {
    if (reports.get(key) === entry) reports.delete(key)
    throw error
  })
}
