import { clsx } from 'clsx'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Table } from '@/app/_ui/table'
import type { DataPreview, FilePreview } from '@/lib/corpora/preview-file'

const SHOWN_COLUMNS = 30

const uses = { reference: 'reference', score: 'own score', column: 'extra', omitted: undefined }
const lineRoles: Partial<Record<FilePreview['kind'], string>> = { lines: 'output', 'reference-lines': 'reference' }

const rank = ({ role, use }: { role?: string; use?: string }): number =>
  !role ? 3 : use === 'column' ? 2 : use ? 1 : 0

/** The first rows, with what each column is taken for. Those that are left out come last, and are dimmed. */
export function PreviewTable({
  preview,
  answers,
}: {
  preview: FilePreview & Partial<Pick<DataPreview, 'others'>>
  /** In a file of ratings, the headers of the columns that hold them. */
  answers?: string[]
}): ReactElement {
  const { headers, mapping, others, rows, kind } = preview
  const columns = headers
    .map((header, at) => {
      const use = others?.find((other) => other.at === at)?.use
      const mapped = Object.keys(mapping).find((role) => mapping[role] === header)
      return {
        header,
        at,
        use,
        role: use ? uses[use] : (mapped ?? (answers?.includes(header) ? 'ratings' : undefined)),
      }
    })
    .filter(({ header }) => header)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, SHOWN_COLUMNS)
  return (
    <Table label="Preview">
      <thead>
        <tr>
          <th scope="col" className="number w-0">
            Line
          </th>
          {columns.map(({ header, at, role }) => (
            <th key={at} scope="col" className="whitespace-nowrap">
              {(role || others) && (
                <span className="mr-2">
                  <Badge tone={role && role !== uses.column ? 'info' : undefined}>
                    {lineRoles[kind] ?? role ?? 'left out'}
                  </Badge>
                </span>
              )}
              {header !== role && header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ line, cells }, row) => (
          <tr key={row} className="align-top">
            <td className="number text-muted">{line}</td>
            {columns.map(({ at, role }) => (
              <td key={at} className={clsx(!role && 'text-muted')}>
                <div
                  dir="auto"
                  className={clsx(
                    'line-clamp-3 whitespace-pre-line',
                    cells[at].length > 40 ? 'min-w-64 wrap-anywhere' : 'w-max',
                  )}
                >
                  {cells[at]}
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
