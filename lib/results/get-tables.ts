import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { analysisOptions } from '../ratings/analysis-options'
import { findSubject, withOptionsOf, type SubjectInput } from '../ratings/find-subject'
import { tableNames } from '../reports/export-names'
import { tableRequest } from '../reports/results-tables'
import type { Table } from '../reports/table'
import { cachedReport } from './get-results'
import { ask } from './process/ask'

const tablesOptions = analysisOptions.extend({ table: z.enum(tableNames), rows: tableRequest.shape.rows })

/** The tables of one export in their form for a paper, for a page to preview. `rows` are the pairs table's items. */
export async function getTables(actor: Actor, input: SubjectInput & z.input<typeof tablesOptions>): Promise<Table[]> {
  const subject = await findSubject(actor, input)
  const { table, rows, ...options } = parseInput(tablesOptions, withOptionsOf(subject, input))
  const { report } = await cachedReport({ subject, options, correlate: table === 'correlations' })
  return ask(subject.id, 'tables', subject, report, table, { rows })
}
