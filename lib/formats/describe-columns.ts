import { quoted } from './place'
import { type Mapping, quotedList } from './roles'

interface Described {
  format: string
  layout?: string
  mapping: Mapping
  asWritten: string[]
}

/** "Read as CSV with commas. The source is in "original", and the output in "rewrite"." */
export function describeColumns({ format, layout, mapping, asWritten }: Described): string {
  if (format.startsWith('plain text')) return `Read as ${format}.`
  const roles = Object.entries(mapping as Record<string, string>).filter(([, header]) => asWritten.includes(header))
  const own = roles.filter(([role, header]) => role === header).map(([role]) => role)
  const mapped = roles
    .filter(([role, header]) => role !== header)
    .map(
      ([role, header], at) =>
        `${at ? 'the' : 'The'} ${role.replaceAll('_', ' ')} ${at ? '' : 'is '}in ${quoted(header)}`,
    )
  return [
    `Read as ${format}${layout ? `, ${layout}` : ''}.`,
    ...(mapped.length > 0 ? [`${new Intl.ListFormat('en').format(mapped)}.`] : []),
    ...(own.length > 0 ? [`Taken by ${own.length > 1 ? 'their names' : 'its name'}: ${quotedList(own)}.`] : []),
  ].join(' ')
}
