import { isScale, scaleResults, type Report } from '../analysis/report'
import type { Evaluation } from '../ratings/evaluation'
import { ratingRows } from '../ratings/files/rating-rows'
import { writeRatings } from '../ratings/files/write-ratings'
import { agreementGrid, agreementTable, ratersTable } from './agreement-tables'
import { escapeLatex, UNICODE_MACRO } from './escape-latex'
import type { ExportName, TableFormat, TableName } from './export-names'
import { withKindTables } from './kinds/list'
import { methodsParagraph } from './methods'
import { correlationsTable, metricTestsTable, replacementTable } from './metric-tables'
import { pairsTable } from './pairs-table'
import { reportBundle } from './report-bundle'
import { automaticTable, humanTable, testsTable, withExcludedTables } from './system-tables'
import type { Table } from './table'
import { toHtml } from './to-html'
import { writeTables } from './write-tables'

/** How many pairs a table for a paper shows, unless asked otherwise. A spreadsheet has them all. */
const PAIRS_FOR_A_PAPER = 10

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`

/** The content of one export, in pieces. */
export async function* writeExport(
  name: ExportName,
  evaluation: Evaluation,
  whole: Report,
  pairs?: number,
): AsyncGenerator<string | Uint8Array> {
  const report = scaleResults(whole)
  const { about, simulated, notices, options, raters, sample } = report
  switch (name) {
    case 'ratings.csv':
    case 'ratings.json':
      return yield* writeRatings(
        name,
        ratingRows(evaluation, ({ excluded }) => options.excluded === 'include' || excluded === undefined),
      )
    case 'agreement.json': {
      const criteria = whole.criteria.map((each) => {
        // Scripts rely on a scale's fields. The other kinds have fewer, and come whole.
        if (!isScale(each)) return each
        const { kind, criterion, label, scale, sample, lead, agreement, systems, raters, raterPairs, errors } = each
        return { kind, criterion, label, scale, sample, lead, agreement, systems, raters, raterPairs, errors }
      })
      return yield json({
        notices,
        simulated,
        about,
        options,
        sample,
        raters,
        criteria,
        withExcluded: report.withExcluded,
      })
    }
    case 'agreement.html':
      return yield toHtml(report)
    case 'results.json':
      return yield json(whole)
    case 'methods.txt':
      return yield `${methodsParagraph(report)}\n`
    case 'methods.tex': {
      const paragraph = escapeLatex(methodsParagraph(report))
      return yield `${paragraph.includes('\\unichr') ? `${UNICODE_MACRO}\n` : ''}${paragraph}\n`
    }
    case 'bundle.zip':
      return yield* reportBundle(evaluation, whole)
    default: {
      const [table, format] = name.split('.') as [TableName, TableFormat]
      const forPaper = format === 'tex' || format === 'md'
      const tables: Record<TableName, () => Table[]> = {
        human: () => [humanTable(report), ...withExcludedTables(report)],
        automatic: () => [automaticTable(report)],
        pairs: () => [pairsTable(evaluation, report, pairs ?? (forPaper ? PAIRS_FOR_A_PAPER : Infinity))],
        agreement: () => [forPaper && !report.withExcluded ? agreementGrid(report) : agreementTable(report)],
        raters: () => [ratersTable(report)],
        tests: () => [testsTable(report)],
        correlations: () => [
          correlationsTable(report),
          ...(format === 'csv' ? [] : [metricTestsTable(report), replacementTable(report)]),
        ],
      }
      return yield* writeTables(
        withKindTables(table, report, tables[table]()),
        format,
        notices.map(({ text }) => text),
      )
    }
  }
}
