import type { ScaleResults } from '../../analysis/report'
import type { TableName } from '../export-names'
import type { Table } from '../table'

/** How one kind of question is written up. `criteria` are those of its kind. */
export interface KindWriter<Criterion> {
  /** By the export that they belong to. */
  tables: Partial<Record<TableName, (criteria: Criterion[], report: ScaleResults) => Table[]>>
  /** What raters had to do, to follow the question's words in the methods paragraph. */
  task(criterion: Criterion): string
  /** Sentences for the methods paragraph. */
  methods(criteria: Criterion[], report: ScaleResults): (string | false)[]
}
