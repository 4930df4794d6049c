import { conditionNote } from '../../analysis/kind-notices'
import type { CriterionReport, ScaleResults } from '../../analysis/report'
import { assistedTables } from '../assisted-tables'
import type { TableName } from '../export-names'
import type { Table } from '../table'
import { categoryWriter } from './category'
import { comparisonWriter } from './comparison'
import type { KindWriter } from './kind-writer'
import { spansWriter } from './spans'
import { correctionWriter, textWriter } from './text'

// What each kind of question adds to the scales' tables and wording.

const writers: Record<Exclude<CriterionReport['kind'], 'scale'>, KindWriter<never>> = {
  comparison: comparisonWriter,
  category: categoryWriter,
  spans: spansWriter,
  correction: correctionWriter,
  text: textWriter,
}

/** Each writer with the criteria of its kind that have ratings. */
function writersOf({ allCriteria }: ScaleResults): [KindWriter<CriterionReport>, CriterionReport[]][] {
  return Object.entries(writers).flatMap(([kind, writer]) => {
    const own = allCriteria.filter((criterion) => criterion.kind === kind && criterion.sample.ratings > 0)
    return own.length > 0 ? [[writer as KindWriter<CriterionReport>, own]] : []
  })
}

/** The tables that belong under one name, beside those of the scales. */
export const kindTables = (name: TableName, report: ScaleResults): Table[] =>
  writersOf(report)
    .flatMap(([writer, criteria]) => writer.tables[name]?.(criteria, report) ?? [])
    .concat(assistedTables(name, report))
    .filter(({ rows }) => rows.length > 0)

/** The scales' tables and then the other kinds'. A study without a scale gets no empty table of them. */
export function withKindTables(name: TableName, report: ScaleResults, ofScales: Table[]): Table[] {
  const others = kindTables(name, report)
  if (report.criteria.length > 0 || name === 'pairs' || name === 'automatic') return [...ofScales, ...others]
  const { title, columns } = ofScales[0]
  return others.length > 0 ? others : [{ title, caption: 'These ratings have no such results.', columns, rows: [] }]
}

/** What raters had to do, for a criterion that is no scale. */
export const taskOf = (criterion: CriterionReport): string | undefined =>
  criterion.kind === 'scale' ? undefined : (writers[criterion.kind] as KindWriter<CriterionReport>).task(criterion)

export const kindMethods = (report: ScaleResults): (string | false)[] => [
  ...report.allCriteria.map((criterion) => conditionNote(criterion, report.allCriteria)),
  ...writersOf(report).flatMap(([writer, criteria]) => writer.methods(criteria, report)),
]
