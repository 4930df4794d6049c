import { clsx } from 'clsx'
import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import { Table } from '@/app/_ui/table'
import type { FilePreview } from '@/lib/corpora/preview-file'

const SHOWN_COLUMNS = 30

/** The first rows, with the columns that will be imported first and the others dimmed. */
export function PreviewTable({ preview }: { preview: FilePreview }): ReactElement {
  const { headers, mapping, rows, kind } = preview
  const columns = headers
    .map((header, at) => ({ header, at, role: Object.keys(mapping).find((role) => mapping[role] === header) }))
    .sort((a, b) => Number(Boolean(b.role)) - Number(Boolean(a.role)))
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
              {role && (
                <span className="mr-2">
                  <Badge tone="info">{kind === 'lines' ? 'output' : role}</Badge>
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
