import type { CriterionReport, ScaleResults, SliceReport } from '../analysis/report'
import { range } from '../stats/format'
import { boldBest } from './lay-out-table'
import { namingRows, whole, WITH_INTERVALS, type Cell, type Table } from './table'
import { measuresOf, slicedColumns, sliceName } from './words/slices'
import { allSystemsInOrder, arrowNote, meanScale } from './words/systems'

function sliceTable(report: ScaleResults, column: string, slices: SliceReport[]): Table {
  const measuresIn = (criteria: CriterionReport[]) => criteria.flatMap((criterion) => measuresOf(criterion, report))
  const measures = measuresIn(report.allCriteria)
  const systems = allSystemsInOrder(report)
  const columns = [
    { header: column },
    namingRows('System'),
    ...measures.map(({ name, header, best }) => ({ name, header, best })),
    { header: 'n' },
  ]
  const rows = slices.flatMap(({ value, criteria }) => {
    const own = new Map(measuresIn(criteria).map(({ name, bySystem }) => [name, bySystem]))
    const rows = systems.flatMap((system): Cell[][] => {
      const found = measures.map(({ name }) => own.get(name)?.get(system))
      const sizes = found.flatMap((each) => each?.n ?? [])
      if (sizes.length === 0) return []
      const [least, most] = [Math.min(...sizes), Math.max(...sizes)]
      const cells = found.map((each, at) =>
        each ? { value: each.value, ci: each.ci, digits: measures[at].digits, bold: false } : null,
      )
      return [[sliceName(value), system, ...cells, least === most ? whole(most) : range([least, most])]]
    })
    return boldBest(columns, rows)
  })
  const means = report.criteria.length > 0 ? ` Mean ratings are ${meanScale(report)}.${arrowNote(report.criteria)}` : ''
  const compares = report.allCriteria.some(({ kind }) => kind === 'comparison')
  return {
    title: `Results by ${column}`,
    caption: `Each value’s texts are analysed on their own${WITH_INTERVALS}; n is the number of rated texts${compares ? ', or of pairs. Only pairs whose texts have the same value count' : ''}.${means}`,
    explains: { intervals: WITH_INTERVALS },
    columns,
    rows,
  }
}

/** For each column that the results are broken down by: its values and the systems, by criteria. */
export const sliceTables = (report: ScaleResults): Table[] =>
  slicedColumns(report).map((column) =>
    sliceTable(
      report,
      column,
      report.slices!.filter((slice) => slice.column === column),
    ),
  )
