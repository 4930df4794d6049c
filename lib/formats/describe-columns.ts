import { quoted } from './place'
import type { Table } from './read-table'
import { quotedList } from './roles'

/** "Read as CSV with commas. The source is "original", and the output is "rewrite"." */
export function describeColumns(table: Pick<Table<string>, 'format' | 'layout' | 'mapping' | 'asWritten'>): string {
  const { format, layout, mapping, asWritten } = table
  const roles = Object.entries(mapping as Record<string, string>).filter(([, header]) => asWritten.includes(header))
  const own = roles.filter(([role, header]) => role === header).map(([role]) => role)
  const mapped = roles.filter(([role, header]) => role !== header)
  const parts = [
    ...mapped.map(([role, header]) => `the ${role.replaceAll('_', ' ')} is ${quoted(header)}`),
    ...(own.length > 0
      ? [`${quotedList(own)} ${own.length > 1 ? 'are what their names say' : 'is what its name says'}`]
      : []),
  ]
  const columns =
    parts.length > 0 && !format.startsWith('plain text')
      ? ` Of its columns, ${new Intl.ListFormat('en').format(parts)}.`
      : ''
  return `Read as ${format}${layout ? `, ${layout}` : ''}.${columns}`
}
