import { describeColumns } from '../../formats/describe-columns'
import type { Table } from '../../formats/read-table'
import { quotedList } from '../../formats/roles'
import { plural } from '../../stats/format'
import { kindRoles } from './kinds/answer-reader'
import type { Plan } from './layouts/plan'

/** Which column of a ratings file is what, in words that name no rater. */
export function describePlan(table: Table<string>, { answers, kind }: Plan, survey: boolean): string {
  const { headers, positions } = table
  const isUsed = (role: string) => !Object.hasOwn(kindRoles, role) || kind === 'comparison' || kind === 'spans'
  const mapping = Object.fromEntries(Object.entries(table.mapping).filter(([role]) => isUsed(role)))
  const columns = describeColumns({ ...table, mapping })
  const fields = (['item', 'system', 'criterion', 'rater'] as const).filter((field) => answers[0]?.[field])
  if (fields.length === 0) return columns
  const rows = !survey ? '' : ` Each row is a rater${positions.rater === undefined ? ' of its own' : ''}.`
  const names = quotedList(answers.slice(0, 6).map(({ at }) => headers[at])) + (answers.length > 6 ? ', …' : '')
  const listed = fields.includes('rater') ? '' : ` (${names})`
  return `${columns}${rows} The ratings are in ${plural(answers.length, 'column')}${listed}, one for each ${fields.join(' and ')}.`
}
