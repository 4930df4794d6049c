import { isScale, scaleResults, type Report, type ScaleResults } from '@/lib/analysis/report'
import { agreementGrid, ratersTable } from '@/lib/reports/agreement-tables'
import { judgeBiasTable, judgesTable } from '@/lib/reports/judge-tables'
import { metricLabel } from '@/lib/reports/words/metric-label'
import { kindTables } from '@/lib/reports/kinds/list'
import { layOutTable, type TableLayout } from '@/lib/reports/lay-out-table'
import { correlationsTable, metricTestsTable, replacementTable } from '@/lib/reports/metric-tables'
import { sliceTables } from '@/lib/reports/slice-tables'
import { automaticTable, humanTable, testsTable, withExcludedTables } from '@/lib/reports/system-tables'
import { allRows, isNumeric, plainStyle, writeCell, type Table } from '@/lib/reports/table'
import { hasJudges, judgesOf, readBias, readVerdict } from '@/lib/reports/words/judges'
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

/** The alt-test's table, and then each verdict and bias in words. */
function judgesText(report: ScaleResults): string {
  const verdicts = report.allCriteria.flatMap((criterion) =>
    judgesOf(criterion).flatMap((judge) => {
      const bias = judge.bias ? readBias(judge.bias, isScale(criterion) && criterion.lowerIsBetter) : []
      const words = [...(judge.passes === null ? [] : [readVerdict(judge)]), ...bias].join(' ')
      return words ? printable(`${metricLabel(report, judge.judge)} on ${criterion.label}: ${words}`) : []
    }),
  )
  return `${tableText(judgesTable(report))}\n\n${verdicts.join('\n')}`.trimEnd()
}

export function reportText(whole: Report, layout: TableLayout, all?: boolean): string {
  const report = scaleResults(whole)
  const { sample, options, metrics } = report
  const tables = [
    ...(report.criteria.length > 0 ? [humanTable(report), ...withExcludedTables(report)] : []),
    ...kindTables('human', report),
    ...sliceTables(report),
    ...(report.criteria.length > 0 ? [agreementGrid(report)] : []),
    ...kindTables('agreement', report),
    ...(all
      ? [testsTable(report), ...kindTables('tests', report), ratersTable(report), ...kindTables('raters', report)]
      : []),
    ...(metrics.length > 0 ? [automaticTable(report), correlationsTable(report), replacementTable(report)] : []),
    ...kindTables('correlations', report),
    ...(all ? [metricTestsTable(report)] : []),
    ...(all ? [judgeBiasTable(report)] : []),
  ]
  const size = `${plural(sample.ratings, 'rating')} of ${plural(sample.units, 'text')} by ${plural(sample.raters, 'rater')}; ${plural(sample.sources, 'source')}, ${plural(options.resamples, 'resample')}, seed ${options.seed}`
  const head = [size, ...report.notices.map(({ text }) => printable(text))].join('\n')
  const filled = tables.filter(({ rows }) => rows.length > 0).map((table) => tableText(layOutTable(table, layout)))
  return [head, ...filled, ...(hasJudges(report) ? [judgesText(report)] : [])].join('\n\n\n')
}
