import { clsx } from 'clsx'
import type { ReactElement } from 'react'
import { Table } from '@/app/_ui/table'
import { isFigure, isNumeric, type Cell, type Table as Written } from '@/lib/reports/table'
import { count, fixed, interval, pValue } from '@/lib/stats/format'

const MOST_ROWS_SHOWN = 40

function Content({ cell }: { cell: Cell }): ReactElement {
  if (!isFigure(cell)) return <>{cell ?? '–'}</>
  if (cell.isProbability) return <>{pValue(cell.value)}</>
  return (
    <>
      <span className={cell.bold ? 'font-bold' : undefined}>{fixed(cell.value, cell.digits)}</span>
      {cell.letters && <sup>{cell.letters}</sup>}
      {cell.ci && <span className="text-muted text-xs"> {interval(cell.ci, cell.digits)}</span>}
    </>
  )
}

/** A table as its files will have it. */
export function TablePreview({ table }: { table: Written }): ReactElement {
  const { title, caption, columns, rows, footer } = table
  const classes = columns.map(({ prose }, at) =>
    prose ? 'min-w-56' : isNumeric(table, at) ? 'number' : 'whitespace-nowrap',
  )
  const lines = (some: Cell[][], ruled?: boolean) =>
    some.map((row, line) => (
      <tr key={line} className={clsx('align-top *:py-1.5!', ruled && line === 0 && 'border-t-edge!')}>
        {row.map((cell, at) => {
          const Tag = at === 0 ? 'th' : 'td'
          return (
            <Tag key={at} scope={at === 0 ? 'row' : undefined} className={classes[at]}>
              <Content cell={cell} />
            </Tag>
          )
        })}
      </tr>
    ))
  return (
    <div className="min-w-0">
      <Table label={`Preview: ${title}`}>
        <thead>
          <tr>
            {columns.map(({ header }, at) => (
              <th key={at} scope="col" className={classes[at]}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{lines(rows.slice(0, MOST_ROWS_SHOWN))}</tbody>
        {footer && <tfoot>{lines(footer, true)}</tfoot>}
      </Table>
      <p className="text-muted border-t px-5 py-3 text-xs wrap-anywhere">
        {rows.length > MOST_ROWS_SHOWN &&
          `The preview shows the first ${MOST_ROWS_SHOWN} of ${count(rows.length)} rows. `}
        {caption}
      </p>
    </div>
  )
}
