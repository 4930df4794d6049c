import { scaleResults, type Report } from '@/lib/analysis/report'
import { agreementGrid, ratersTable } from '@/lib/reports/agreement-tables'
import { kindTables } from '@/lib/reports/kinds/list'
import { correlationsTable, metricTestsTable, replacementTable } from '@/lib/reports/metric-tables'
import { automaticTable, humanTable, testsTable, withExcludedTables } from '@/lib/reports/system-tables'
import { allRows, isNumeric, plainStyle, writeCell, type Table } from '@/lib/reports/table'
import { plural } from '@/lib/stats/format'
import { formatTable, printable } from '../terminal/table'

export function tableText(table: Table): string {
  const columns = table.columns.map(({ header }, at) => ({
    header,
    value: (row: Table['rows'][number]) => writeCell(row[at], plainStyle),
    digits: isNumeric(table, at) ? 0 : undefined,
  }))
  return `${table.title}\n\n${formatTable(allRows(table), columns)}\n\n${printable(table.caption)}`
}

export function reportText(whole: Report, all?: boolean): string {
  const report = scaleResults(whole)
  const { sample, options, metrics } = report
  const tables = [
    ...(report.criteria.length > 0 ? [humanTable(report), ...withExcludedTables(report)] : []),
    ...kindTables('human', report),
    ...(report.criteria.length > 0 ? [agreementGrid(report)] : []),
    ...kindTables('agreement', report),
    ...(all
      ? [testsTable(report), ...kindTables('tests', report), ratersTable(report), ...kindTables('raters', report)]
      : []),
    ...(metrics.length > 0 ? [automaticTable(report), correlationsTable(report), replacementTable(report)] : []),
    ...kindTables('correlations', report),
    ...(all ? [metricTestsTable(report)] : []),
  ]
  const size = `${plural(sample.ratings, 'rating')} of ${plural(sample.units, 'text')} by ${plural(sample.raters, 'rater')}; ${plural(sample.sources, 'source')}, ${plural(options.resamples, 'resample')}, seed ${options.seed}`
  const head = [size, ...report.notices.map(({ text }) => printable(text))].join('\n')
  return [head, ...tables.filter(({ rows }) => rows.length > 0).map(tableText)].join('\n\n\n')
}
