import { describeColumns } from '../../formats/describe-columns'
import { quoted } from '../../formats/place'
import type { Table } from '../../formats/read-table'
import { quotedList } from '../../formats/roles'
import { listOf, plural } from '../../stats/format'
import { kindRoles } from './kinds/answer-reader'
import type { Plan } from './layouts/plan'

/** Which column of a ratings file is what, in words that name no rater. */
export function describePlan(table: Table<string>, { answers, kind, leftOut }: Plan, survey: boolean): string {
  const { headers, positions } = table
  const isUsed = (role: string) => !Object.hasOwn(kindRoles, role) || kind === 'comparison' || kind === 'spans'
  const mapping = Object.fromEntries(Object.entries(table.mapping).filter(([role]) => isUsed(role)))
  const columns = describeColumns({ ...table, mapping })
  const fields = (['item', 'system', 'criterion', 'rater'] as const).filter((field) => answers[0]?.[field])
  const unread = leftOut.filter((at) => !Object.values(positions).includes(at)).map((at) => quoted(headers[at]))
  const rest = unread.length > 0 ? ` Left out: ${listOf(unread, 5)}.` : ''
  if (fields.length === 0) return columns + rest
  const rows = !survey ? '' : ` Each row is a rater${positions.rater === undefined ? ' of its own' : ''}.`
  const names = quotedList(answers.slice(0, 6).map(({ at }) => headers[at])) + (answers.length > 6 ? ', …' : '')
  const listed = fields.includes('rater') ? '' : ` (${names})`
  return `${columns}${rows} The ratings are in ${plural(answers.length, 'column')}${listed}, one for each ${fields.join(' and ')}.${rest}`
}
